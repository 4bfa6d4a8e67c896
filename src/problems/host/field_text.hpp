// Text with fields such as {width} or {width:8.3f}. Any other braces are plain text, since many input formats
// have their own. A value that is filled in is never searched for further fields.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace rookery {

using FieldValues = std::map<std::string, std::variant<double, std::string>, std::less<>>;

class FieldText {
  public:
    /// `example` has a value of the right type for each field. Throws InputError for a plain name in braces
    /// that is no field, and for a bad format. The message begins with `place`, and the line if there are
    /// several.
    FieldText(std::string_view text, const FieldValues& example, const std::string& place);

    std::string filled(const FieldValues& values) const;
    bool uses(const std::string& name) const;

  private:
    struct Field {
        std::string text_before;
        std::string name;
        std::string format;
    };

    std::vector<Field> fields_;
    std::string text_after_;
};

}  // namespace rookery
