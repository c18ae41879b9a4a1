// The lines that give a setting a value.
#pragma once

#include <ureflect/config/evaluate.hpp>
#include <ureflect/config/ini_edit.hpp>

namespace ureflect::saving {

/// A string gets quotes only if it would read as something else without them.
inline TResult<std::string> ConfigText(const FValueRef& Value, bool bQuoted = false) {
    TResult<std::string> Text = ExportText(Value);
    if (!Text || !IsString(*Value.GetType())) return Text;
    const bool bPlain =
        Trimmed(*Text) == *Text && std::none_of(Text->begin(), Text->end(), [](char Letter) {
            return static_cast<unsigned char>(Letter) < ' ' || Letter == '"' || Letter == ';' || Letter == '#';
        });
    if (bPlain && !bQuoted) return Text;
    std::string InQuotes;
    AppendQuoted(InQuotes, *Text);
    return LooksLikeDrive(InQuotes) ? InQuotes.replace(2, 1, "\\x3A") : InQuotes;
}

/// One for each element, in an order that doesn't depend on hashing. Each has the key alone too.
inline TResult<std::vector<std::pair<std::string, std::string>>> ElementTexts(const FValueRef& Items) {
    std::vector<std::pair<std::string, std::string>> Texts;
    TResult<void> Done;
    Items.ForEach([&](const FValueRef& Key, const FValueRef& Element) {
        const TResult<std::string> Head = Items.GetKind() == ETypeKind::Map ? ConfigText(Key, true) : std::string();
        const TResult<std::string> Text = ConfigText(Element);
        if (!Head || !Text) return static_cast<void>(Done = (!Head ? Head : Text).PassOn());
        Texts.emplace_back(Head->empty() ? *Text : *Head + ": " + *Text, Head->empty() ? *Text : *Head);
    });
    UREFLECT_TRY(Done);
    if (!ContainerOf(*Items.GetType()).bOrdered) std::sort(Texts.begin(), Texts.end());
    return Texts;
}

inline TResult<void> AddWhole(std::vector<FNewLine>& Lines, const std::string& Key, const FValueRef& Value) {
    const TResult<std::string> Text = ConfigText(Value);
    if (!Text) return Text.PassOn();
    return Lines.push_back({'=', Key, *Text}), TResult<void>();
}

/// The fewest lines that take `Below` to `Value`, so that a change to the files below still reaches the rest. They may
/// not get a sequence's order right.
inline TResult<void> AddChanges(std::vector<FNewLine>& Lines, const std::string& Key, const FValueRef& Value,
                                const FValueRef& Below) {
    if (Identical(Value, Below).ValueOr(false)) return {};
    if (Value.GetKind() == ETypeKind::Struct) {
        for (const FProperty& Property : Value.GetType()->AsStruct()->Properties()) {
            if (Property.Has(spec::Transient) || IsDelegate(Property.GetType().GetKind())) continue;
            UREFLECT_TRY(AddChanges(Lines, Key + "." + std::string(Property.GetName()), FieldOf(Value, Property),
                                    FieldOf(Below, Property)));
        }
        return {};
    }
    if (!IsResizable(Value.GetKind())) return AddWhole(Lines, Key, Value);
    const auto Now = ElementTexts(Value);
    const auto Before = ElementTexts(Below);
    if (!Now || !Before) return (!Now ? Now : Before).PassOn();
    std::unordered_set<std::string_view> Kept;
    std::unordered_set<std::string_view> Known;
    for (const auto& [Text, Head] : *Now) Kept.insert(Head);
    for (const auto& [Text, Head] : *Before) {
        if (Known.insert(Text).second && !Kept.contains(Head)) Lines.push_back({'-', Key, Head});
    }
    for (const auto& [Text, Head] : *Now) {
        if (!Known.contains(Text)) Lines.push_back({'+', Key, Text});
    }
    return {};
}

/// Lines that give `Value` whatever is below.
inline TResult<void> AddRestated(std::vector<FNewLine>& Lines, const std::string& Key, const FValueRef& Value) {
    if (!IsResizable(Value.GetKind())) return AddWhole(Lines, Key, Value);
    const auto Texts = ElementTexts(Value);
    if (!Texts) return Texts.PassOn();
    Lines.push_back({'!', Key, {}});
    for (const auto& [Text, Head] : *Texts) Lines.push_back({'.', Key, Text});
    return {};
}

} // namespace ureflect::saving
