# A script: writes the man page OUTPUT from the help of the program VIDA.
set(page ".TH VIDA 1 \"\" \"vida ${VERSION}\"
.SH NAME
vida \\- Conway's Game of Life on the GPU
")
execute_process(COMMAND "${VIDA}" --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\nCommands[^\n]*(\n  [^\n]*)+" commands "${help}")
string(REGEX REPLACE "\nCommands[^\n]*" "" commands "${commands}")
string(REGEX REPLACE "\n  ([a-z]+)[^\n]*" ";\\1" commands "${commands}")  # the empty one first is the window
foreach(command IN LISTS commands)
    execute_process(COMMAND "${VIDA}" ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "\n   +" " " help "${help}")  # each option on one line
    string(REGEX REPLACE "\n  ([-P][^ \n]*( [^ \n]+)?) +" "\n.TP\n.B \\1\n\\\\&" help "${help}")
    string(REGEX REPLACE "\n\n([A-Z][^\n]*):\n" "\n.SS \\1\n" help "${help}")
    string(REGEX REPLACE "\n(  |Usage: )" "\n.br\n\\1" help "${help}")
    string(REPLACE "-" "\\-" help "${help}")
    string(TOUPPER "vida ${command}" title)
    string(APPEND page ".SH ${title}\n${help}")
endforeach()
string(APPEND page ".SH EXIT STATUS
0 if done, 2 for bad input or usage, 1 for any other failure, and 130 if interrupted.
.SH FILES
Unsaved drawing, and a board rescued from a reset of the GPU, are kept in \$XDG_STATE_HOME/vida, or ~/.local/state/vida.
The fastest kernel for each GPU is remembered in \$XDG_CACHE_HOME/vida, or ~/.cache/vida.
.SH SEE ALSO
The manual in /usr/share/doc/vida.
")
file(WRITE "${OUTPUT}" "${page}")
