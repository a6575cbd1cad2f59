# Prepares a public header for Doxygen, so that the headers need no markup. Each header becomes a
# page under its folder's topic, and its opening comment describes that page. No line is added, so
# that warnings give the right line numbers.

FNR == 1 {
  n = split(FILENAME, path, "/")
  topic = path[n - 1]
  page = topic "_" path[n]
  sub(/\.hpp$/, "", page)
  opening = 1
}

# A comment is plain text, except between backticks.
/^ *\/\/|\/\/\/</ {
  start = match($0, /\/\/+<?/) + RLENGTH
  n = split(substr($0, start), parts, "`")
  $0 = substr($0, 1, start - 1)
  for (i = 1; i <= n; ++i) {
    if (i % 2) gsub(/[<>]/, "\\\\&", parts[i])
    $0 = $0 (i > 1 ? "`" : "") parts[i]
  }
}

opening && sub(/^\/\//, "") { summary = summary $0; $0 = "" }
/^#pragma once/ { opening = 0 }

/^namespace linkwork \{/ {
  $0 = $0 " /** @defgroup " page " " topic "/" name(FILENAME) " \\ilinebr @ingroup " topic \
       " \\ilinebr " summary " */ /** @addtogroup " page " \\ilinebr @{ */"
}
/^\}  \/\/ namespace linkwork$/ { $0 = "/** @} */ }" }

# Doxygen cannot read a conditional `explicit`.
{ sub(/explicit\([^)]*\)/, "explicit"); gsub(/detail::/, ""); print }

function name(file) { sub(/.*\//, "", file); return file }
