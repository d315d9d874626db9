#include "window/settings_json.h"

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "render/theme.h"

namespace vida {
namespace {

using nlohmann::json;
using RecentFiles = std::vector<std::filesystem::path>;

constexpr int kLongestWindowSide = 100'000;
/// Longer text is not remembered, so that the file stays small.
constexpr std::size_t kLongestTypedValue = 4096;

json textToJson(const std::string& text) {
    json value = text;
    try {
        static_cast<void>(value.dump());
        return value;
    } catch (const json::type_error&) {
        return std::vector<unsigned char>(text.begin(), text.end());
    }
}

bool isCountWithin(const json& value, int least, int most) {
    return value.is_number_integer() && value >= least && value <= most;
}

// Each of these leaves its target alone, and gives false, if the value is not of its kind.

bool readSetting(const json& value, std::string& text) {
    const auto isByte = [](const json& item) { return isCountWithin(item, 1, UCHAR_MAX); };
    if (value.is_string()) {
        text = value.get<std::string>();
        return true;
    }
    if (!value.is_array() || !std::all_of(value.begin(), value.end(), isByte)) return false;
    const auto bytes = value.get<std::vector<unsigned char>>();
    text.assign(bytes.begin(), bytes.end());
    return true;
}

bool readSetting(const json& value, std::filesystem::path& path) {
    std::string name;
    if (!readSetting(value, name) || name.find('\0') != std::string::npos) return false;
    path = name;
    return true;
}

bool readSetting(const json& value, std::optional<bool>& isOn) {
    if (value.is_boolean()) isOn = value.get<bool>();
    return value.is_boolean();
}

bool readSetting(const json& value, std::optional<Extent>& size) {
    const auto isSide = [](const json& item) { return isCountWithin(item, 1, kLongestWindowSide); };
    if (!value.is_array() || value.size() != 2 || !isSide(value[0]) || !isSide(value[1])) return false;
    size = Extent{value[0].get<int>(), value[1].get<int>()};
    return true;
}

bool readThemeName(const json& value, std::optional<std::string>& theme) {
    std::string name;
    if (!readSetting(value, name) || std::ranges::count(themes(), name, &Theme::name) == 0) return false;
    theme = name;
    return true;
}

// These two take the good items, even if others are bad.

bool readSetting(const json& value, RecentFiles& paths) {
    if (!value.is_array()) return false;
    for (const json& item : value) {
        std::filesystem::path path;
        if (readSetting(item, path) && path.has_root_directory()) paths.push_back(path);
    }
    return paths.size() == value.size();
}

bool readSetting(const json& value, std::map<std::string, std::string>& typed) {
    if (!value.is_object()) return false;
    for (const auto& item : value.items()) {
        std::string text;
        if (readSetting(item.value(), text)) typed[item.key()] = text;
    }
    return typed.size() == value.size();
}

/// All but the typed values, which change item by item.
json singleFieldsOf(const Settings& settings) {
    json fields = json::object();
    if (const auto size = settings.windowSize) fields["size"] = json::array({size->width, size->height});
    if (settings.isMaximised) fields["maximised"] = *settings.isMaximised;
    if (settings.theme) fields["theme"] = *settings.theme;
    if (settings.hasGrid) fields["grid"] = *settings.hasGrid;
    if (settings.showsGraph) fields["graph"] = *settings.showsGraph;
    if (settings.showsMinimap) fields["minimap"] = *settings.showsMinimap;
    if (!settings.openFolder.empty()) fields["open_folder"] = textToJson(settings.openFolder.string());
    if (!settings.saveFolder.empty()) fields["save_folder"] = textToJson(settings.saveFolder.string());
    for (const auto& path : settings.recentFiles) fields["recent_files"].push_back(textToJson(path.string()));
    return fields;
}

json typedFieldsOf(const Settings& settings) {
    json fields = json::object();
    for (const auto& [name, text] : settings.typed) {
        if (text.size() <= kLongestTypedValue) fields[name] = textToJson(text);
    }
    return fields;
}

void applyFieldChanges(json& object, const json& before, const json& after) {
    if (!object.is_object()) object = json::object();
    for (const auto& field : before.items()) {
        if (!after.contains(field.key())) object.erase(field.key());
    }
    for (const auto& field : after.items()) {
        if (before.value(field.key(), json()) != field.value()) object[field.key()] = field.value();
    }
}

}  // namespace

Settings settingsIn(const json& object, std::vector<std::string>& refused) {
    Settings settings;
    const auto read = [&](const char* name, auto& target) {
        if (object.contains(name) && !readSetting(object[name], target)) refused.emplace_back(name);
    };
    if (object.contains("theme") && !readThemeName(object["theme"], settings.theme))
        refused.emplace_back("theme");
    read("size", settings.windowSize);
    read("maximised", settings.isMaximised);
    read("grid", settings.hasGrid);
    read("graph", settings.showsGraph);
    read("minimap", settings.showsMinimap);
    read("open_folder", settings.openFolder);
    read("save_folder", settings.saveFolder);
    read("recent_files", settings.recentFiles);
    read("typed", settings.typed);
    return settings;
}

void applyChanges(json& object, const Settings& before, const Settings& after) {
    applyFieldChanges(object, singleFieldsOf(before), singleFieldsOf(after));
    if (before.typed != after.typed)
        applyFieldChanges(object["typed"], typedFieldsOf(before), typedFieldsOf(after));
}

}  // namespace vida
