# Writes each fenced block of some Markdown pages to a file in `folder`. Its name is the page,
# the heading and the block's language: running.launches.cpp. A heading's second in one language is NAME-2.cpp.

function slug(text) {
    text = tolower(text)
    gsub(/[^a-z0-9]+/, "-", text)
    gsub(/^-|-$/, "", text)
    return text
}

{ sub(/\r$/, "") }

FNR == 1 {
    page = FILENAME
    gsub(/^.*\/|\.md$/, "", page)
}

file && $1 == "```" {
    close(file)
    file = ""
    next
}

file {
    print > file
    next
}

/^#+ / { heading = slug($0) }

$1 ~ /^```/ {
    language = $1 == "```" ? "txt" : substr($1, 4)
    stem = slug(page) "." heading
    number = ++count[stem, language]
    name = stem (number > 1 ? "-" number : "") "." language
    file = folder "/" name
    if (language == "cpp") {
        print "#line " FNR + 1 " \"" FILENAME "\"" > file
    }
}
