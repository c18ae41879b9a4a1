// Writes a tree as JSON.
#pragma once

#include <charconv>

#include <simdjson.h>

#include <ureflect/archive/output.hpp>

namespace ureflect::saving {

/// Each value is followed by a comma, which the end of its list or record takes back.
class FJsonWriter {
public:
    explicit FJsonWriter(bool bInPretty) : bPretty(bInPretty) {}

    void Null() { Scalar("null,"); }
    void Bool(bool bValue) { Scalar(bValue ? "true," : "false,"); }

    template <class T>
    UREFLECT_INLINE void Number(T Value) {
        BeginValue();
        char* const To = Out.Room(32);
        char* End = nullptr;
        // Dividing 32 bits is quicker.
        if constexpr (std::is_integral_v<T>)
            End = std::in_range<std::uint32_t>(Value)
                      ? std::to_chars(To, To + 31, static_cast<std::uint32_t>(Value)).ptr
                      : nullptr;
        if (End == nullptr) End = std::to_chars(To, To + 31, Value).ptr;
        // Many parsers take -0 for an integer, and lose its sign.
        if (std::is_floating_point_v<T> && End == To + 2 && To[1] == '0' && To[0] == '-') *End++ = '.', *End++ = '0';
        *End = ',';
        Out.At = End + 1;
    }

    bool Text(std::string_view Letters) { return BeginValue(), Quote(Letters) && (Out.Put(','), true); }
    bool Key(std::string_view Letters) { return BeginValue(), Quote(Letters) && (EndKey(), true); }

    UREFLECT_INLINE void PlainKey(std::string_view Letters) {
        BeginValue();
        char* const To = Out.Room(Letters.size() + 4);
        Out.At = To + Letters.size() + (bPretty ? 4 : 3);
        *To = '"';
        CopyBytes(To + 1, Letters.data(), Letters.size());
        std::memcpy(To + 1 + Letters.size(), "\": ", 3); // NOLINT(*-not-null-terminated-result)
    }

    void BeginList(bool bShort) { Open('[', bShort); }
    void EndList() { Close(']'); }
    void BeginRecord(bool bShort) { Open('{', bShort); }
    void EndRecord() { Close('}'); }

    /// The text so far, for `Extrapolate`.
    [[nodiscard]] std::size_t Size() const { return Out.Size(); }
    /// Says that what was written since `Start` is a sample of what has `Times` its size.
    void Extrapolate(std::size_t Start, std::size_t Times) { Out.Extrapolate(Start, Times); }

    std::string Finish() {
        bPretty ? static_cast<void>(Out.At[-1] = '\n') : static_cast<void>(--Out.At);
        return Out.Finish();
    }

private:
    UREFLECT_INLINE void BeginValue() {
        if (bPretty) Lay();
    }

    UREFLECT_INLINE void EndKey() {
        Out.Put(':');
        if (bPretty) Out.Put(' ');
    }

    UREFLECT_NOINLINE void Lay() {
        if (Level == 0 || Out.At[-1] == ' ') return;
        if (Level < ShortFrom) return NewLine();
        if (Out.At[-1] == ',') Out.Put(' ');
    }

    void NewLine() {
        char* const To = Out.Room(Level * 2 + 1);
        *To = '\n';
        std::memset(To + 1, ' ', Level * 2);
        Out.At += Level * 2 + 1;
    }

    void Scalar(std::string_view Letters) { BeginValue(), Out.Put(Letters); }

    UREFLECT_INLINE void Open(char Bracket, bool bShort) {
        BeginValue();
        Out.Put(Bracket);
        ++Level;
        if (bShort && ShortFrom == SIZE_MAX) ShortFrom = Level;
    }

    UREFLECT_INLINE void Close(char Bracket) {
        const bool bAny = Out.At[-1] == ',';
        Out.At -= bAny ? 1 : 0;
        --Level;
        if (bPretty && bAny && Level + 1 < ShortFrom) NewLine();
        if (Level + 1 == ShortFrom) ShortFrom = SIZE_MAX;
        Out.Put(Bracket);
        Out.Put(',');
    }

    /// False unless it is UTF-8.
    bool Quote(std::string_view Letters) {
        unsigned Seen = 0;
        std::size_t Start = 0;
        Out.Put('"');
        for (std::size_t I = 0; I < Letters.size(); ++I) {
            const auto Code = static_cast<unsigned char>(Letters[I]);
            Seen |= Code;
            if (Code >= ' ' && Code != '"' && Code != '\\') [[likely]]
                continue;
            Out.Put(Letters.substr(Start, I - Start));
            Escape(Code);
            Start = I + 1;
        }
        Out.Put(Letters.data() + Start, Letters.size() - Start);
        Out.Put('"');
        return Seen < 0x80 || simdjson::validate_utf8(Letters.data(), Letters.size());
    }

    UREFLECT_NOINLINE void Escape(unsigned char Code) {
        const std::size_t Short = std::string_view("\"\\\b\f\n\r\t").find(static_cast<char>(Code));
        if (Short != std::string_view::npos) return Out.Put('\\'), Out.Put("\"\\bfnrt"[Short]);
        Out.Put(Code < 16 ? "\\u000" : "\\u001");
        Out.Put("0123456789abcdef"[Code % 16]);
    }

    TOutput<std::string> Out;
    bool bPretty;
    std::size_t Level = 0;
    /// The level from which everything goes on one line.
    std::size_t ShortFrom = SIZE_MAX;
};

} // namespace ureflect::saving
