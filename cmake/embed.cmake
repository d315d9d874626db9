# vida_embed(TARGET FUNCTION FILES...) builds the files into TARGET, behind
#     std::span<const vida::EmbeddedFile> vida::FUNCTION();
# Run as a script, this file writes the source for that.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(vida_embed target function)
        set(source "${CMAKE_BINARY_DIR}/generated/${function}.cpp")
        add_custom_command(
            OUTPUT "${source}"
            COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${source}" "-DFUNCTION=${function}" "-DFILES=${ARGN}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            COMMENT "Embedding ${function}"
            VERBATIM)
        target_sources(${target} PRIVATE "${source}")
        set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    endfunction()
    return()
endif()

set(entries "")
foreach(file IN LISTS FILES)
    get_filename_component(name "${file}" NAME_WE)
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <span>
#include \"core/embedded_file.h\"
namespace vida {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile kFiles[] = {
${entries}    };
    return kFiles;
}
}
")
