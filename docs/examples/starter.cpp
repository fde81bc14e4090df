// A bot to hand in, for any Parlor game. Replace choose(). Needs C++17 and nothing else.
//
// Parlor writes a question to stdin and reads the action from stdout, each as one line of JSON.
// So print nothing else there. Debug on stderr: std::cerr << view << '\n'.

#include <cstdio>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A JSON value. It is only a place in a line of text, so that two million options stay small.
// Each call reads that text again: copy a board into an array before you search on it.
class Json {
 public:
  Json operator[](const std::string& key) const;  // It isNull() if there is no such field.
  Json operator[](std::size_t index) const { return asList().at(index); }
  bool isNull() const { return text == "null"; }
  bool asBool() const { return text == "true"; }
  int asInt() const { return std::stoi(std::string(text)); }
  double asDouble() const { return std::stod(std::string(text)); }
  std::string asString() const;  // In UTF-8.
  std::vector<Json> asList() const { return parts('[', "a list"); }
  std::map<std::string, Json> asMap() const;

  static Json parse(std::string json);  // Of one line.
  static std::string quote(const std::string& plain);
  friend std::ostream& operator<<(std::ostream& out, const Json& json) { return out << json.text; }

 private:
  std::shared_ptr<const std::string> line;
  std::string_view text = "null";
  void expect(char first, const std::string& kind) const;
  std::vector<Json> parts(char first, const std::string& kind) const;
};

// The action to play: one of the options, or such as Json::parse(R"({"type": "move", "move": 3})").
//   view      what this seat may know. Read it so: view["players"][0]["name"].asString()
//   options   its legal actions
//   question  also has game, match, seat, time_ms, and the events since the last question
Json choose([[maybe_unused]] const Json& view, const std::vector<Json>& options,
            [[maybe_unused]] const Json& question) {
  static std::mt19937 random{std::random_device{}()};
  return options[random() % options.size()];
}

// Nothing below needs to change.

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    Json question = Json::parse(std::move(line));
    Json options = question["options"];
    if (options.isNull()) {  // Over 1,000 come only on request.
      std::cout << R"({"request": "options"})" << std::endl;
      if (!std::getline(std::cin, line)) break;
      options = Json::parse(std::move(line))["options"];
    }
    std::cout << choose(question["view"], options.asList(), question) << std::endl;
  }
}

Json Json::parse(std::string json) {
  Json value;
  value.line = std::make_shared<const std::string>(std::move(json));
  value.text = *value.line;
  value.text = value.text.substr(0, value.text.find_last_not_of(" \t\r\n") + 1);
  value.text = value.text.substr(value.text.find_first_not_of(" \t\r\n"));
  return value;
}

// Plain text as a JSON string, for an action that you write yourself.
std::string Json::quote(const std::string& plain) {
  std::string json = "\"";
  for (unsigned char c : plain) {
    char written[8];
    std::snprintf(written, sizeof written, c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    json += written;
  }
  return json + '"';
}

Json Json::operator[](const std::string& key) const { return asMap()[key]; }

std::map<std::string, Json> Json::asMap() const {
  std::vector<Json> all = parts('{', "an object");
  std::map<std::string, Json> fields;
  for (std::size_t at = 0; at < all.size(); at += 2) fields[all[at].asString()] = all.at(at + 1);
  return fields;
}

std::string Json::asString() const {
  expect('"', "a string");
  auto hex = [&](std::size_t at) { return std::stoul(std::string(text.substr(at, 4)), nullptr, 16); };
  std::string plain;
  for (std::size_t at = 1; at + 1 < text.size(); at++) {
    if (text[at] != '\\') {
      plain += text[at];
    } else if (text[++at] != 'u') {
      std::size_t known = std::string_view("bfnrt").find(text[at]);
      plain += known == std::string_view::npos ? text[at] : "\b\f\n\r\t"[known];
    } else {
      unsigned long code = hex(at + 1);
      at += 4;
      if (code >> 10 == 0x36 && text.substr(at + 1, 2) == "\\u" && hex(at + 3) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (hex(at + 3) & 0x3FF);  // A surrogate pair.
        at += 6;
      }
      int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);  // Bytes after the first.
      plain += static_cast<char>("\x00\xC0\xE0\xF0"[more] | code >> 6 * more);
      while (more--) plain += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
    }
  }
  return plain;
}

void Json::expect(char first, const std::string& kind) const {
  if (text[0] != first) throw std::runtime_error("This is not " + kind + ": " + std::string(text));
}

// A list's items, or an object's keys and values in turn.
std::vector<Json> Json::parts(char first, const std::string& kind) const {
  expect(first, kind);
  auto isBetweenValues = [](unsigned char c) { return c <= ' ' || c == ',' || c == ':'; };
  std::vector<Json> all;
  for (std::size_t at = 1, last = text.size() - 1; at < last; at++) {
    std::size_t start = at;
    for (int depth = 0; at < last && (depth > 0 || !isBetweenValues(text[at])); at++) {
      char c = text[at];
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
      while (c == '"' && text.at(++at) != '"') at += text[at] == '\\';
    }
    if (at > start) all.emplace_back(*this).text = text.substr(start, at - start);
  }
  return all;
}
