// Replaces one setting's lines in an INI text, and leaves every other byte as it was.
#pragma once

#include <ureflect/config/ini_file.hpp>

namespace ureflect::saving {

struct FNewLine {
    char Operator;
    std::string Key;
    std::string Value;
};

class FIniEditor {
public:
    /// `Old` are the setting's entries, in order. Without any, the lines go at the end of `Section` or, if that is
    /// null, in a new one of this name.
    static std::string Edit(const FIniFile& File, const std::vector<const FIniEntry*>& Old,
                            const std::vector<FNewLine>& New, const FIniSection* Section, std::string_view Name) {
        FIniEditor Editor(File, New);
        for (const FIniEntry* Entry : Old) ++Editor.OldLeft[TextOf(*Entry)];
        for (const FIniEntry* Entry : Old) Editor.Revise(*Entry);
        if (Old.empty() && !New.empty()) Editor.GoToEndOf(Section, Name);
        while (Editor.Next != New.size()) Editor.Insert();
        Editor.CopyUpTo(File.Text.data() + File.Text.size());
        return UREFLECT_MOVE(Editor.Out);
    }

private:
    FIniEditor(const FIniFile& InFile, const std::vector<FNewLine>& InNew)
        : File(InFile), New(InNew), At(File.Text.data()) {
        for (const FNewLine& Line : New) ++NewLeft[TextOf(Line)];
    }

    static std::string TextOf(const auto& Line) {
        std::string Text(Line.Operator != '=' ? 1 : 0, Line.Operator);
        return ((Text += Line.Key) += '=') += Line.Operator != '!' ? std::string_view(Line.Value) : "ClearArray";
    }

    static const char* EndOf(std::string_view Part) { return Part.data() + Part.size(); }
    void CopyUpTo(const char* End) { Out.append(std::exchange(At, End), End); }

    void EndLine() {
        if (Out.size() > File.Text.size() - File.Body.size() && Out.back() != '\n' && Out.back() != '\r')
            Out += File.LineEnd;
    }

    std::string TakeNext() {
        std::string Text = TextOf(New[Next++]);
        return --NewLeft[Text], Text;
    }

    void Insert() { EndLine(), (Out += TakeNext()) += File.LineEnd; }

    /// A line that is still wanted stays. Another takes the next new value, or else goes, leaving its comment.
    void Revise(const FIniEntry& Entry) {
        const std::string Text = TextOf(Entry);
        CopyUpTo(Entry.Line.data());
        while (NewLeft[Text] != 0 && TextOf(New[Next]) != Text) Insert();
        --OldLeft[Text];
        const bool bKept = NewLeft[Text] != 0;
        const char* const Start = Trimmed(Entry.Line).data();
        const std::string_view Comment = Trim(EndOf(Entry.Value), EndOf(Entry.Line));
        if (bKept) {
            TakeNext();
        } else if (Next != New.size() && OldLeft[TextOf(New[Next])] == 0) {
            const bool bSameKey = New[Next].Operator == Entry.Operator && SameLetters(New[Next].Key, Entry.Key);
            CopyUpTo(bSameKey ? Entry.Value.data() : Start);
            Out += bSameKey ? (Entry.Operator != '!' ? New[Next].Value : std::string(Entry.Value)) : TextOf(New[Next]);
            TakeNext();
            At = EndOf(Entry.Value);
        } else {
            if (!Comment.empty()) CopyUpTo(Start);
            At = Comment.empty() ? EndOf(Entry.Line) : Comment.data();
        }
        CopyUpTo(EndOf(Entry.Line));
    }

    void GoToEndOf(const FIniSection* Section, std::string_view Name) {
        if (Section != nullptr)
            return CopyUpTo(EndOf(Section->Entries.empty() ? Section->Line : Section->Entries.back().Line));
        CopyUpTo(EndOf(File.Text));
        EndLine();
        const bool bSpaced = File.Body.empty() || Out.ends_with(std::string(File.LineEnd) + std::string(File.LineEnd));
        AppendParts(Out, {bSpaced ? "" : File.LineEnd, "[", Name, "]", File.LineEnd});
    }

    const FIniFile& File;
    const std::vector<FNewLine>& New;
    std::size_t Next = 0;
    std::unordered_map<std::string, std::size_t> OldLeft;
    std::unordered_map<std::string, std::size_t> NewLeft;
    const char* At;
    std::string Out;
};

} // namespace ureflect::saving
