#pragma once

#include <fmt/core.h>

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/embedded_file.h"
#include "gl/objects.h"

namespace vida {

/// The files of shaders/.
[[nodiscard]] std::span<const EmbeddedFile> shaderFiles();

}  // namespace vida

namespace vida::gl {

class Context;

/// A #define that goes ahead of a shader.
struct Define {
    Define(std::string_view name, std::string_view value)
        : line(fmt::format("#define {} {}\n", name, value)) {}
    Define(std::string_view name, int value) : Define(name, std::to_string(value)) {}
    Define(std::string_view name, glm::vec3 value)
        : Define(name, fmt::format("vec3({}, {}, {})", value.x, value.y, value.z)) {}

    std::string line;
};

/// Shaders, linked. A line `#include "name.glsl"` in one brings in another file of shaders/.
/// Copies share the one program.
class Program {
public:
    /// Work groups are one-dimensional, of this many invocations, which `defines` must give as GROUP_SIZE.
    [[nodiscard]] static Program compute(std::string_view file, int groupSize,
                                         const std::vector<Define>& defines);
    /// A fragment shader that is drawn over rectangles. Its `flat in` variables, one to a line, are set as
    /// uniforms are. llvmpipe (Mesa 22.3) reads them much more quickly.
    [[nodiscard]] static Program fragment(std::string_view file, const std::vector<Define>& defines = {});

    void set(const char* uniform, int value) const { glUniform1i(locate(uniform), value); }
    void set(const char* uniform, unsigned value) const { glUniform1ui(locate(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(locate(uniform), value); }
    void set(const char* uniform, glm::ivec2 value) const { glUniform2iv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::ivec3 value) const { glUniform3iv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::uvec2 value) const { glUniform2uiv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(locate(uniform), 1, &value.x); }

    /// Runs the invocations numbered from `first`, and a few more to fill the last groups: see
    /// shaders/compute/invocation.glsl. Whatever they write is visible to every later command.
    void dispatch(std::size_t first, std::size_t count) const;

    /// Shades these pixels of the framebuffer.
    void draw(const Rect& pixels) const;

    [[nodiscard]] bool hasCopies() const { return names_.use_count() > 1; }

private:
    /// Also makes the program current.
    [[nodiscard]] GLint locate(const char* uniform) const;

    struct Names {
        Name program;
        Name vertexArray;  ///< made by the first draw(), since contexts do not share them
    };
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    std::size_t groupSize_ = 1;
};

/// Programs that are compiled when first asked for. Each rule brings its own, so a context's cache drops
/// those that have long been idle. A reference will do for a call or two; to keep a program, copy it.
class ProgramCache {
public:
    static constexpr std::size_t kMostIdle = 24;

    /// With a context, they are compiled through its callAside().
    explicit ProgramCache(Context* context = nullptr) : context_(context) {}

    /// From now on it has the same programs as `other`.
    void share(const ProgramCache& other) {
        programs_ = other.programs_;
        dropsIdle_ = false;  // a vertex array can be deleted only in its own context
    }
    void clear() { programs_->clear(); }
    [[nodiscard]] std::size_t size() const { return programs_->size(); }

    [[nodiscard]] const Program& compute(std::string_view file, std::vector<Define> defines = {},
                                         int groupSize = 64);
    [[nodiscard]] const Program& fragment(std::string_view file, const std::vector<Define>& defines = {});

private:
    /// By their files and defines, the last used first.
    using Programs = std::list<std::pair<std::string, Program>>;

    void dropLongIdle();
    const Program& find(std::string_view file, const std::vector<Define>& defines,
                        const std::function<Program()>& compile);

    Context* context_;
    bool dropsIdle_ = true;
    std::shared_ptr<Programs> programs_ = std::make_shared<Programs>();
};

}  // namespace vida::gl
