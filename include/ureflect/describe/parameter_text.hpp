// Reads parameter names and default arguments out of a function's text, the only place that has them.
#pragma once

#include <cstddef>
#include <string_view>

#include <ureflect/describe/compiler.hpp>
#include <ureflect/describe/decimal.hpp>

namespace ureflect::detail {

constexpr bool IsNameLetter(char Letter) {
    return IsDigit(Letter) || Letter == '_' || Letter == '$' || ((Letter | ' ') >= 'a' && (Letter | ' ') <= 'z') ||
           static_cast<unsigned char>(Letter) > 127;
}

constexpr bool IsSpace(char Letter) { return Letter == ' ' || (Letter >= '\t' && Letter <= '\r'); }

constexpr std::string_view Trim(const char* Begin, const char* End) {
    while (Begin != End && IsSpace(*Begin)) ++Begin;
    while (Begin != End && IsSpace(End[-1])) --End;
    return {Begin, static_cast<std::size_t>(End - Begin)};
}

/// The identifier that `Text` starts with.
constexpr std::string_view LeadingName(const char* Text) {
    std::size_t Length = 0;
    while (IsNameLetter(Text[Length])) ++Length;
    return {Text, Length};
}

// These two run at compile time for each member, where a loop would cost several times as much.
constexpr std::string_view ViewOf(const char* Text) { return {Text, __builtin_strlen(Text)}; }
constexpr std::string_view NameOfFunction(const char* Text) {
    return {Text, static_cast<std::size_t>(UREFLECT_FIND_LETTER(Text, '(') - Text)};
}

/// Steps over one word, literal, bracketed group or operator.
UREFLECT_COLD constexpr const char* SkipToken(const char* At) {
    const char First = *At++;
    if (First == '"' || First == '\'') {
        while (*At != First && *At != '\0') At += *At == '\\' && At[1] != '\0' ? 2 : 1;
        return *At == '\0' ? At : At + 1;
    }
    if (First == '(' || First == '[' || First == '{') {
        while (*At != ')' && *At != ']' && *At != '}' && *At != '\0') At = SkipToken(At);
        return *At == '\0' ? At : At + 1;
    }
    if (IsNameLetter(First)) {
        while (IsNameLetter(*At) || (IsDigit(First) && *At == '\'')) ++At;
        return At;
    }
    const bool bComparison = *At == '=' && (First == '=' || First == '!' || First == '<' || First == '>');
    return bComparison ? At + 1 : At;
}

/// Whether `Word` stands between spaces in `Words`.
UREFLECT_COLD constexpr bool IsAmong(std::string_view Word, const char* Words) {
    for (const char* const First = Words; *Words != '\0' && !Word.empty(); ++Words) {
        if (*Words == Word[0] && (Words == First || Words[-1] == ' ') && LeadingName(Words) == Word) return true;
    }
    return false;
}

/// The name in a parameter's declaration, which is empty when it has only a type.
UREFLECT_COLD constexpr std::string_view DeclaredName(const char* At, const char* End, bool bHasType = false) {
    std::string_view Name;
    bool bQualified = false;
    for (int Angles = 0; At < End; At = SkipToken(At)) {
        Angles += *At == '<' ? 1 : (*At == '>' ? -1 : 0);
        if (Angles > 0 || IsSpace(*At)) continue;
        if (*At == '(' && (At[1] == '*' || At[1] == '&')) return DeclaredName(At + 1, SkipToken(At) - 1, true);
        if (*At == ':') Name = {};
        const std::string_view Word = LeadingName(At);
        if (!Word.empty() && !IsAmong(Word, "const volatile struct class enum union typename __restrict")) {
            if (bHasType && !bQualified && !IsAmong(Word, "int long short char double signed unsigned")) Name = Word;
            bHasType = true;
        }
        bQualified = *At == ':';
    }
    return Name;
}

struct FParameterText {
    std::string_view Name;
    std::string_view Default;
};

/// Walks the parameters in "Name(int A, bool B = false) const".
class FParameterReader {
public:
    explicit constexpr FParameterReader(const char* Text) : At(Text) {
        while (*At++ != '(') {
        }
    }

    constexpr FParameterText Next() {
        const char* const Begin = At;
        for (int Angles = 0; *At != ')' && (Angles > 0 || (*At != ',' && !IsEqualsSign(At))); At = SkipToken(At)) {
            Angles += *At == '<' ? 1 : (*At == '>' ? -1 : 0);
        }
        FParameterText Result{DeclaredName(Begin, At), {}};
        if (*At == '=') {
            const char* const Value = At + 1;
            At = EndOfDefault(Value);
            Result.Default = Trim(Value, At);
        }
        if (*At == ',') ++At;
        return Result;
    }

private:
    static constexpr bool IsEqualsSign(const char* Text) { return Text[0] == '=' && Text[1] != '='; }

    // In an expression, '<' may or may not open a list. But every later parameter has a default too, and its
    // declaration does balance: so look back from the next '=' for the comma outside its angle brackets.
    static constexpr const char* EndOfDefault(const char* Value) {
        const char* End = Value;
        while (*End != ')' && !IsEqualsSign(End)) End = SkipToken(End);
        if (*End == ')') return End;
        for (int Depth = 0; End != Value && (*End != ',' || Depth > 0); --End) {
            Depth += *End == '>' || *End == ')' ? 1 : (*End == '<' || *End == '(' ? -1 : 0);
        }
        return End;
    }

    const char* At;
};

UREFLECT_COLD constexpr FParameterText ParameterAt(const char* Text, std::size_t Index) {
    FParameterReader Reader(Text);
    for (; Index > 0; --Index) Reader.Next();
    return Reader.Next();
}

/// How many of the `Count` parameters have no default.
constexpr std::size_t RequiredParameters(const char* Text, std::size_t Count) {
    if (UREFLECT_FIND_LETTER(Text, '=') == nullptr) return Count;
    FParameterReader Reader(Text);
    std::size_t Required = 0;
    while (Required < Count && Reader.Next().Default.empty()) ++Required;
    return Required;
}

} // namespace ureflect::detail
