#pragma once

namespace winnow::os {

/// Puts the process's signal handlers back as they were before it, and before any other keeper that it overlaps.
///
/// The LLVM inside PoCL and Intel's 2026 runtime takes 15 signals as it starts, among them the SIGUSR1 with which batch
/// schedulers warn a job. SIGFPE is left to the driver: PoCL needs it to survive a kernel's division by zero.
class SignalKeeper {
public:
    SignalKeeper();
    SignalKeeper(const SignalKeeper&) = delete;
    SignalKeeper& operator=(const SignalKeeper&) = delete;
    ~SignalKeeper();
};

}  // namespace winnow::os
