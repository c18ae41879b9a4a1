// Prints a binary file as text, from its own schema.
#pragma once

#include <ureflect/binary/saved_file.hpp>

namespace ureflect::saving {

class FBinaryDescriber : FFault {
public:
    static TResult<std::string> Describe(std::string_view Bytes, const FArchiveOptions& Given) {
        const TResult<std::uint16_t> Flags = Unseal(Bytes, Given);
        if (!Flags) return Flags.PassOn();
        FBinaryDescriber Describer(Bytes, Given);
        AppendParts(Describer.Out, {"ureflect binary, format version ", std::size_t{BinaryVersion}, ", ", Bytes.size(),
                                    " bytes", (*Flags & OnlySaveGameFlag) != 0 ? ", only SaveGame\n" : "\n"});
        if (!Describer.PrintFile()) return Describer.Report();
        return UREFLECT_MOVE(Describer.Out);
    }

private:
    FBinaryDescriber(std::string_view Bytes, const FArchiveOptions& Given) : FFault(Given), File(*this, Bytes) {}

    bool PrintFile() {
        std::string_view Text;
        if (!File.In.Text(Text) || !Schema.Parse(Text) || !File.In.Count(File.EntryCount)) return File.Damaged();
        File.Schema = &Schema;
        for (const FSavedType& Type : Schema.Types) {
            if (!PrintDefinition(Type)) return false;
        }
        for (std::size_t Number = 1; Number <= File.EntryCount; ++Number) {
            FEntryHead Head;
            if (!File.ReadEntryHead(File.Position(), Head)) return false;
            File.In.Text(Text);
            const FByteReader Next = std::exchange(File.In, Head.Body);
            if (!PrintEntry(Number, Head)) return false;
            File.In = Next;
        }
        Out += "\nvalue: ";
        PrintType(*Schema.Root, 0);
        Out += ' ';
        return PrintWhole(*Schema.Root);
    }

    /// A name from the file, in quotes if it has anything that a terminal might act on.
    void PrintName(std::string_view Name) {
        const bool bPlain = std::all_of(Name.begin(), Name.end(),
                                        [](char Letter) { return static_cast<unsigned char>(Letter) >= ' '; });
        bPlain ? static_cast<void>(Out += Name) : AppendQuoted(Out, Name);
    }

    void PrintType(const FSavedType& Type, int Level) {
        PrintName(Type.Title());
        if (Type.Tag < ETag::Array) return;
        Out += '<';
        const std::size_t Shown = Level < 3 ? std::min<std::size_t>(Type.Parts.size(), 16) : 0;
        for (std::size_t I = 0; I < Shown; ++I) Out += I != 0 ? ", " : "", PrintType(*Type.Parts[I].Type, Level + 1);
        if (Shown != Type.Parts.size()) Out += "...";
        if (Type.Tag == ETag::Array) AppendParts(Out, {", ", Type.Extent});
        Out += '>';
    }

    bool PrintDefinition(const FSavedType& Type) {
        if (Type.Tag != ETag::Enum && !Type.IsStruct()) return true;
        Out += Type.IsStruct() ? "\nstruct " : (Type.bFlags ? "\nflags " : "\nenum ");
        PrintName(Type.Name);
        for (const FSavedVersion& Each : Type.Versions) {
            Out += Each.Type.empty() ? "," : ", base ";
            PrintName(Each.Type);
            AppendInteger(Out += " version ", Each.Version, false);
        }
        if (!Type.IsStruct()) (Out += ": ") += Type.Part().Name;
        for (std::size_t I = 0; I < (Type.IsStruct() ? Type.Parts.size() : Type.Values.size()); ++I) {
            Out += "\n    ";
            PrintName(Type.IsStruct() ? Type.Parts[I].Name : Type.Enumerators[I].View());
            Out += Type.IsStruct() ? ": " : " = ";
            Type.IsStruct() ? PrintType(*Type.Parts[I].Type, 0)
                            : AppendInteger(Out, Type.Values[I], IsSigned(KindOfNumber(Type.Part().Tag)));
            if (!HasRoom()) return false;
        }
        return Out += '\n', true;
    }

    bool PrintEntry(std::size_t Number, const FEntryHead& Head) {
        constexpr const char* Forms[] = {"object ", "owned object ", "path ", "shared ", "default subobject "};
        AppendParts(Out, {"\n#", Number, ": ", Forms[static_cast<int>(Head.Form)]});
        if (Head.Type == nullptr) return AppendQuoted(Out, Head.Name), Out += '\n', true;
        PrintType(*Head.Type, 0);
        if (!Head.Name.empty()) AppendQuoted(Out += ' ', Head.Name);
        if (Head.Outer != 0) AppendParts(Out, {" in #", Head.Outer});
        Out += ' ';
        return PrintWhole(*Head.Type);
    }

    bool PrintWhole(const FSavedType& Type) {
        return Print(Type) && (Out += '\n', File.In.Left() == 0 || File.Damaged());
    }

    bool HasRoom() {
        return (Out.size() <= Options.MaxBytes &&
                Out.size() / (File.Bytes.size() + (1 << 20)) < Options.MaxExpansion) ||
               Refuse(EError::LimitExceeded, {"the text would be larger than MaxBytes or MaxExpansion allows"});
    }

    void NewLine() { (Out += '\n').append(Indent * 4, ' '); }
    void PrintReference(std::size_t Entry) {
        Entry != 0 ? AppendParts(Out, {"#", Entry}) : static_cast<void>(Out += "null");
    }

    bool Print(const FSavedType& Type) {
        std::size_t Entry = 0;
        if (!HasRoom()) return false;
        if (std::string_view Text; Type.Tag == ETag::Text)
            return File.In.Text(Text) ? (AppendQuoted(Out, Text), true) : File.Damaged();
        if (Type.Tag == ETag::Reference)
            return File.In.Index(Entry, File.EntryCount + 1) ? (PrintReference(Entry), true) : File.Damaged();
        if (Type.Tag > ETag::Double && Type.Tag != ETag::Enum) return Nest([&] { return PrintInside(Type); });
        const char* const From = File.In.Take(Type.MinSize);
        if (From == nullptr) return File.Damaged();
        const FNumber Number = Type.NumberAt(From);
        switch (Type.Tag) {
        case ETag::Bool: return Out += Number.Bits != 0 ? "true" : "false", true;
        case ETag::Float: return AppendReal(Out, static_cast<float>(Number.Real)), true;
        case ETag::Double: return AppendReal(Out, Number.Real), true;
        case ETag::Enum: return PrintName(Type.TextOf(Number.Bits)), true;
        default: return AppendInteger(Out, Number.Bits, Number.IsNegative()), true;
        }
    }

    bool PrintInside(const FSavedType& Type) {
        std::size_t Count = 0;
        if (Type.Tag == ETag::Optional || Type.Tag == ETag::Shared)
            return File.ReadPresence(Type, Count) &&
                   (Count == 1 ? Print(Type.Part()) : (PrintReference(Count != 0 ? Count - 1 : 0), true));
        if (FSavedPart Held; Type.Tag == ETag::Variant || Type.Tag == ETag::Any) {
            if (!File.ReadChoice(Type, Held, Count)) return false;
            return Held.Type == nullptr ? (Out += "null", true) : (PrintName(Held.Name), Out += ' ', Print(*Held.Type));
        }
        const bool bBraces = Type.IsStruct() || Type.Tag == ETag::Map;
        const bool bOneLine = !bBraces && std::all_of(Type.Parts.begin(), Type.Parts.end(), [](const FSavedPart& Part) {
            return Part.Type->Tag <= ETag::Enum;
        });
        bool bAny = false;
        const auto Separate = [&] { bOneLine ? static_cast<void>(Out += bAny ? ", " : "") : NewLine(), bAny = true; };
        Out += bBraces ? '{' : '[';
        ++Indent;
        if (!PrintParts(Type, Separate)) return false;
        --Indent;
        if (bAny && !bOneLine) NewLine();
        return Out += bBraces ? '}' : ']', true;
    }

    template <class F>
    bool PrintParts(const FSavedType& Type, F Separate) {
        if (Type.Tag == ETag::Bindings)
            return File.ReadBindings([&](std::size_t Entry, std::string_view Function) {
                Separate(), PrintReference(Entry), Out += '.', PrintName(Function);
            });
        if (Type.IsStruct())
            return File.ForEachField(Type, [&](std::size_t Index) {
                return Separate(), PrintName(Type.Parts[Index].Name), Out += " = ", Print(*Type.Parts[Index].Type);
            });
        std::size_t Count = 0;
        if (!File.ReadCount(Type, Count)) return false;
        for (std::size_t I = 0; I < Count; ++I) {
            Separate();
            if (Type.Tag == ETag::Map && !Print(Type.Part(0))) return false;
            if (Type.Tag == ETag::Map) Out += ": ";
            if (!Print(Type.Part(Type.Tag == ETag::Map ? 1 : I))) return false;
        }
        return true;
    }

    FSavedFile File;
    FSavedSchema Schema;
    std::string Out;
    std::size_t Indent = 0;
};

} // namespace ureflect::saving
