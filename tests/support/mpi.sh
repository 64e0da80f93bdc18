# shellcheck shell=bash
# Lets a test start ranks on this host alone.

# Open MPI must be told to run as root and with more ranks than cores, and to use nothing but memory and loopback.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
export OMPI_MCA_btl_vader_single_copy_mechanism=none
# Open MPI 4.1 leaks from plug-ins that it has unloaded, which no suppression can name.
export LSAN_OPTIONS=detect_leaks=0
