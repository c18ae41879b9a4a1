// Reads JSON as a tree, with simdjson's On-Demand.
#pragma once

#include <ureflect/archive/tree_loader.hpp>
#include <ureflect/json/syntax.hpp>

namespace ureflect::saving {

/// On-Demand checks only what it is asked for, so every scalar that a load passes is read here, wanted or not.
class FJsonReader {
public:
    struct FNode {
        simdjson::ondemand::value Value;
        /// Its first letter, and that of its key.
        const char* Start = nullptr;
        const char* Key = nullptr;
        /// Set once a record has been gone into.
        bool bOpened = false;
        simdjson::ondemand::object Record{};
    };

    /// `Buffer` is the text alone. It is put in a list, because On-Demand has another interface for a scalar at the
    /// root.
    static TResult<void> Load(std::string Buffer, std::string_view Name, const FValueRef& Target,
                              const FArchiveOptions& Options) {
        if (Buffer.size() > Options.MaxBytes) return TooLarge(Options);
        UREFLECT_TRY(RequireUtf8(Name, Buffer));
        Buffer.replace(0, Buffer.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0, "[");
        return LoadListed(Buffer, Name, Target, Options);
    }

    static TResult<void> Load(std::string_view Text, const FValueRef& Target, const FArchiveOptions& Options) {
        if (Text.size() > Options.MaxBytes) return TooLarge(Options);
        UREFLECT_TRY(RequireUtf8({}, Text));
        if (Text.starts_with(ByteOrderMark)) Text.remove_prefix(ByteOrderMark.size());
        std::string Buffer;
        Buffer.reserve(Text.size() + 2 + simdjson::SIMDJSON_PADDING);
        return LoadListed((Buffer += '[') += Text, {}, Target, Options);
    }

    UREFLECT_INLINE static ENode KindOf(const FNode& Node) {
        switch (*Node.Start) {
        case '{': return ENode::Record;
        case '[': return ENode::List;
        case '"': return ENode::Text;
        case 't':
        case 'f': return ENode::Bool;
        case 'n': return ENode::Null;
        default: return *Node.Start == '-' || IsDigit(*Node.Start) ? ENode::Number : ENode::Malformed;
        }
    }

    bool ReadText(FNode& Node, std::string_view& Out) {
        if (simdjson::ondemand::raw_json_string Raw; *Node.Start == '"')
            return Node.Value.get_raw_json_string().get(Raw) == simdjson::SUCCESS && Unescape(Raw, Out);
        Out = Node.Value.raw_json_token();
        while (!Out.empty() && IsJsonSpace(Out.back())) Out.remove_suffix(1);
        return Out == "true" || Out == "false" || Out == "null" || IsJsonNumber(Out);
    }

    /// Stores the usual number. Any other is left to be parsed from its text.
    UREFLECT_INLINE static bool ReadNumber(FNode& Node, ETypeKind Kind, char* At) {
        if (IsInteger(Kind)) return ReadInteger(Node, Kind, At);
        double Real = 0;
        if (Node.Value.get_double().get(Real) != simdjson::SUCCESS) return false;
        const std::uint64_t Size = std::bit_cast<std::uint64_t>(Real) << 1 >> 1;
        // A zero may stand for what was too small, and the ends of a float's range round by other rules.
        if (Size - 0x3810000000000000 >= 0x47E0000000000000 - 0x3810000000000000 && !IsPlainZero(Node.Start))
            return false;
        if (Kind == ETypeKind::Double) return StoreAs(At, Real), true;
        // Rounding the nearest double gives the nearest float, unless that double is just halfway between two floats.
        return (Size & 0x1FFFFFFF) != 0x10000000 && (StoreAs(At, static_cast<float>(Real)), true);
    }

    template <class F>
    UREFLECT_INLINE static bool ForEachElement(FNode& Node, F Visit) {
        simdjson::ondemand::array List;
        if (Node.Value.get_array().get(List) != simdjson::SUCCESS) return false;
        return VisitElements(List, Visit);
    }

    template <class F>
    UREFLECT_INLINE bool ForEachMember(FNode& Node, F Visit) {
        if ((std::exchange(Node.bOpened, true) ? Node.Record.reset().error()
                                               : Node.Value.get_object().get(Node.Record)) != simdjson::SUCCESS)
            return false;
        for (auto Each : Node.Record) {
            if (Each.error() != simdjson::SUCCESS) return false;
            simdjson::ondemand::field& Field = Each.value_unsafe();
            FNode Member{Field.value(), Field.value().raw_json_token().data(), Field.key().raw() - 1};
            if (std::string_view Key; !ReadKey(Field.key(), Member.Start, Key) || !Visit(Key, Member)) return false;
        }
        return true;
    }

    /// The record has been read to its end.
    static std::string_view Mark(FNode& Node) {
        const char* End = Node.Start;
        [[maybe_unused]] const simdjson::error_code Error = Node.Value.current_location().get(End);
        return {Node.Start, End};
    }

    template <class F>
    bool Revisit(std::string_view Slice, F Visit) {
        if (Visits == Nested.size()) Nested.push_back(std::make_unique<simdjson::ondemand::parser>());
        simdjson::ondemand::document Document;
        FNode Node{{}, Slice.data()};
        ++Visits;
        const bool bDone = Parse(*Nested[Visits - 1], Slice, Document) &&
                           Document.get_value().get(Node.Value) == simdjson::SUCCESS && Visit(Node);
        --Visits;
        return bDone;
    }

    [[nodiscard]] std::size_t OffsetOf(const FNode& Node) const {
        return static_cast<std::size_t>(Node.Start - Source.data());
    }
    [[nodiscard]] std::size_t OffsetOfKey(const FNode& Node) const {
        return static_cast<std::size_t>(Node.Key - Source.data());
    }

private:
    FJsonReader(std::string_view InSource, std::size_t InMaxDepth) : Source(InSource), MaxDepth(InMaxDepth) {}

    static TResult<void> LoadListed(std::string& Buffer, std::string_view Name, const FValueRef& Target,
                                    const FArchiveOptions& Options) {
        const std::size_t Size = Buffer.size() - 1;
        (Buffer += ']').append(simdjson::SIMDJSON_PADDING, '\0');
        FJsonReader Reader({Buffer.data() + 1, Size}, Options.MaxDepth);
        static constinit TSpare<simdjson::ondemand::parser> Spare;
        Reader.Parser = Spare.Take();
        if (Reader.Parser == nullptr) Reader.Parser = std::make_unique<simdjson::ondemand::parser>();
        TTreeLoader<FJsonReader> Loader(Reader, Options, Size);
        const bool bDone = Reader.ReadOnlyValue([&](FNode& Node) { return Loader.Load(Node, Target); });
        if (Reader.Parser->capacity() <= 1 << 16) Spare.Keep(UREFLECT_MOVE(Reader.Parser));
        if (bDone) return Loader.Finish(), TResult<void>();
        return Explain(Loader, Reader.Source, Name);
    }

    UREFLECT_COLD static FFailure Explain(FFault& Fault, std::string_view Text, std::string_view Name) {
        const bool bLimit = Fault.Cause != nullptr && Fault.Cause->Error.Code == EError::LimitExceeded;
        const std::optional<FSyntaxFault> Syntax = bLimit ? std::nullopt : FJsonChecker::FirstFault(Text);
        // The path is of use only if the load stopped for the same reason.
        if (Fault.Cause == nullptr || (Syntax && Fault.Cause->Error.Code != EError::BadText))
            Fault.Refuse(EError::LimitExceeded, {"simdjson has no room for a text of this size"});
        if (Syntax) Fault.Cause->Error = {EError::BadText, Syntax->Cause};
        return Fault.Report().In({PositionIn(Name, Text, Syntax ? Syntax->Offset : Fault.Cause->Offset.value_or(0))});
    }

    bool Parse(simdjson::ondemand::parser& With, std::string_view Text, simdjson::ondemand::document& Out) const {
        // Its debug builds keep a table by depth. A level of a load is at most three of brackets.
        const std::size_t Brackets = std::min(MaxDepth, Text.size()) * 3 + 16;
        if ((With.capacity() < Text.size() || With.max_depth() < Brackets) &&
            With.allocate(std::max<std::size_t>(Text.size(), 1024), std::max<std::size_t>(Brackets, 2048)) !=
                simdjson::SUCCESS)
            return false;
        return With.iterate(Text.data(), Text.size(), Text.size() + simdjson::SIMDJSON_PADDING).get(Out) ==
               simdjson::SUCCESS;
    }

    template <class F>
    bool ReadOnlyValue(F Visit) {
        simdjson::ondemand::document Document;
        simdjson::ondemand::array List;
        std::size_t Count = 0;
        return Parse(*Parser, {Source.data() - 1, Source.size() + 2}, Document) &&
               Document.get_array().get(List) == simdjson::SUCCESS &&
               VisitElements(List, [&](FNode& Node) { return ++Count == 1 && Visit(Node); }) && Count == 1 &&
               Document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    }

    template <class F>
    UREFLECT_INLINE static bool VisitElements(simdjson::ondemand::array& List, F&& Visit) {
        for (auto Each : List) {
            if (Each.error() != simdjson::SUCCESS) return false;
            if (FNode Element{Each.value_unsafe(), Each.value_unsafe().raw_json_token().data()}; !Visit(Element))
                return false;
        }
        return true;
    }

    UREFLECT_INLINE static bool IsPlainZero(const char* Token) {
        return Token[0] == '0' && (Token[1] == '.' ? Token[2] == '0' && !IsDigit(Token[3]) : true);
    }

    static bool ReadInteger(FNode& Node, ETypeKind Kind, char* At) {
        std::int64_t Value = 0;
        return Node.Value.get_int64().get(Value) == simdjson::SUCCESS && StoreNumber(Kind, At, FNumber::Of(Value));
    }

    /// Most keys have no escapes, and end just before their value.
    UREFLECT_INLINE bool ReadKey(simdjson::ondemand::raw_json_string Raw, const char* Value, std::string_view& Out) {
        const char* const End = Value - (Value[-1] == ' ' ? 3 : 2);
        Out = {Raw.raw(), static_cast<std::size_t>(End - Raw.raw())};
        return (*End == '"' && Out.size() <= 16 && !HasBackslash(Raw.raw()) &&
                (Out.size() <= 8 || !HasBackslash(Raw.raw() + 8))) ||
               Unescape(Raw, Out);
    }

    /// In the eight letters from here.
    UREFLECT_INLINE static bool HasBackslash(const char* Letters) {
        constexpr std::uint64_t Ones = 0x0101010101010101;
        const std::uint64_t Word = LoadAs<std::uint64_t>(Letters) ^ Ones * '\\';
        return ((Word - Ones) & ~Word & Ones << 7) != 0;
    }

    /// Not into simdjson's own buffer, which has room to read each string only once.
    bool Unescape(simdjson::ondemand::raw_json_string Raw, std::string_view& Out) {
        const char* End = Raw.raw();
        bool bEscaped = false;
        for (; *End != '"'; ++End) {
            if (*End == '\\') bEscaped = true, ++End;
        }
        Out = {Raw.raw(), End};
        if (!bEscaped) return true;
        if (Unescaped.size() < Out.size() + simdjson::SIMDJSON_PADDING)
            Unescaped.resize(Out.size() + simdjson::SIMDJSON_PADDING);
        auto* To = reinterpret_cast<std::uint8_t*>(Unescaped.data());
        return Parser->unescape(Raw, To).get(Out) == simdjson::SUCCESS;
    }

    std::string_view Source;
    std::size_t MaxDepth;
    std::unique_ptr<simdjson::ondemand::parser> Parser;
    std::vector<std::unique_ptr<simdjson::ondemand::parser>> Nested;
    std::size_t Visits = 0;
    std::string Unescaped;
};

} // namespace ureflect::saving
