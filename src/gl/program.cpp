#include "gl/program.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/errors.h"
#include "core/text.h"
#include "gl/context.h"

namespace vida::gl {
namespace {

/// In a compiler's message, the number before the line is the file's place in shaderFiles().
std::string expand(std::string_view name) {
    const auto files = shaderFiles();
    const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
    assert(file != files.end() && "no such shader");
    std::string source = fmt::format("#line 1 {}\n", file - files.begin());
    int number = 1;
    for (const std::string_view line : split(file->contents, '\n')) {
        ++number;
        if (line.starts_with("#include")) {
            source +=
                fmt::format("{}#line {} {}\n", expand(words(line, "\".")[1]), number, file - files.begin());
        } else {
            source.append(line).push_back('\n');
        }
    }
    return source;
}

/// The vertex shader's uniform that stands behind a fragment shader's `flat in` variable.
std::string uniformBehind(std::string_view setting) {
    return fmt::format("given_{}", setting);
}

/// What viewport.vert needs to serve that fragment shader.
std::vector<Define> settingsOf(std::string_view file) {
    const std::string source = expand(file);
    std::string declarations;
    std::string assignments;
    for (const std::string_view line : split(source, '\n')) {
        if (!line.starts_with("flat in ")) continue;
        const std::vector<std::string_view> parts = words(line, " ;");
        const std::string_view type = parts.at(2);
        const std::string_view name = parts.at(3);
        declarations += fmt::format("uniform {0} {1}; flat out {0} {2}; ", type, uniformBehind(name), name);
        assignments += fmt::format("{} = {}; ", name, uniformBehind(name));
    }
    return {{"DECLARE_SETTINGS", declarations}, {"PASS_SETTINGS", assignments}};
}

void attach(GLuint program, GLenum stage, std::string_view file, const std::vector<Define>& defines) {
    std::string source = stage == GL_COMPUTE_SHADER ? "#version 430 core\n" : "#version 330 core\n";
    for (const Define& define : defines) source += define.line;
    source += expand(file);
    const Name shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint compiled = 0;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        std::array<char, 512> log{};
        glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
        throw Failure("the driver cannot compile the shader '{}': {}", file, split(log.data(), '\n')[0]);
    }
    glAttachShader(program, shader.get());
}

void link(GLuint program, std::string_view file) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    std::array<char, 512> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw Failure("the driver cannot link the shader '{}': {}", file, split(log.data(), '\n')[0]);
}

Name makeProgram() {
    return {glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }};
}

}  // namespace

Program Program::compute(std::string_view file, int groupSize, const std::vector<Define>& defines) {
    Program made;
    made.names_->program = makeProgram();
    made.groupSize_ = static_cast<std::size_t>(groupSize);
    attach(made.names_->program.get(), GL_COMPUTE_SHADER, file, defines);
    link(made.names_->program.get(), file);
    return made;
}

Program Program::fragment(std::string_view file, const std::vector<Define>& defines) {
    Program made;
    made.names_->program = makeProgram();
    attach(made.names_->program.get(), GL_VERTEX_SHADER, "viewport", settingsOf(file));
    attach(made.names_->program.get(), GL_FRAGMENT_SHADER, file, defines);
    link(made.names_->program.get(), file);
    return made;
}

GLint Program::locate(const char* uniform) const {
    glUseProgram(names_->program.get());
    const GLint location = glGetUniformLocation(names_->program.get(), uniform);
    return location >= 0 ? location
                         : glGetUniformLocation(names_->program.get(), uniformBehind(uniform).c_str());
}

void Program::dispatch(std::size_t first, std::size_t count) const {
    constexpr std::size_t kMostGroups = 65535;  // all that OpenGL promises
    for (const std::size_t end = first + count; first < end; first += kMostGroups * groupSize_) {
        set("invocations", glm::uvec2(first, end));
        glDispatchCompute(static_cast<GLuint>(std::min(kMostGroups, ceilDiv(end - first, groupSize_))), 1, 1);
    }
    // Every way in which vida goes on to use an image or a buffer. Dispatches are few and large, so one
    // cautious barrier costs nothing, and llvmpipe would not show a missing one.
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void Program::draw(const Rect& pixels) const {
    if (names_->vertexArray.get() == 0) names_->vertexArray = makeVertexArray();
    glViewport(static_cast<GLint>(pixels.left), static_cast<GLint>(pixels.top), pixels.size().width,
               pixels.size().height);
    glUseProgram(names_->program.get());
    glBindVertexArray(names_->vertexArray.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Program& ProgramCache::find(std::string_view file, const std::vector<Define>& defines,
                                  const std::function<Program()>& compile) {
    std::string key(file);
    for (const Define& define : defines) key += define.line;
    const auto found = std::ranges::find(*programs_, key, &Programs::value_type::first);
    if (found != programs_->end()) {
        programs_->splice(programs_->begin(), *programs_, found);
        return found->second;
    }

    Program compiled;
    if (context_ != nullptr) {
        context_->callAside([&] { compiled = compile(); });
        if (dropsIdle_) dropLongIdle();
    } else {
        compiled = compile();
    }
    return programs_->emplace_front(key, std::move(compiled)).second;
}

void ProgramCache::dropLongIdle() {
    std::size_t idle = 0;
    programs_->remove_if([&](const Programs::value_type& entry) {
        if (entry.second.hasCopies()) return false;
        ++idle;
        return idle >= kMostIdle;
    });
}

const Program& ProgramCache::compute(std::string_view file, std::vector<Define> defines, int groupSize) {
    defines.emplace_back("GROUP_SIZE", groupSize);
    return find(file, defines, [&] { return Program::compute(file, groupSize, defines); });
}

const Program& ProgramCache::fragment(std::string_view file, const std::vector<Define>& defines) {
    return find(file, defines, [&] { return Program::fragment(file, defines); });
}

}  // namespace vida::gl
