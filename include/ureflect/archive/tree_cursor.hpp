// Walks a format's tree for a load, and reads the keys that are the library's own.
#pragma once

#include <unordered_set>

#include <ureflect/archive/loader.hpp>
#include <ureflect/archive/tree_forms.hpp>

namespace ureflect {

/// What a format implements to be loaded from. Whatever gives a `bool` gives false for malformed data, or when its
/// callback does.
///
/// - `ReadText` gives a scalar's letters, such as `true` or `1.5`, which last until the next call. So does a key.
/// - `ForEachElement` calls `Visit(Node)`, once for a list.
/// - `ForEachMember` calls `Visit(Key, Node)`. It may be called again for the same record, finished or not.
/// - `Mark` gives what `Revisit` needs to call `Visit(Node)` with a record at any later time.
/// - `OffsetOf` is where a node starts in the text.
template <class R>
concept TreeReader =
    requires(R& Reader, typename R::FNode& Node, std::string_view Text, bool (*Visit)(typename R::FNode&),
             bool (*VisitMember)(std::string_view, typename R::FNode&)) {
        { Reader.KindOf(Node) } -> std::same_as<ENode>;
        { Reader.ReadText(Node, Text) } -> std::same_as<bool>;
        { Reader.ForEachElement(Node, Visit) } -> std::same_as<bool>;
        { Reader.ForEachMember(Node, VisitMember) } -> std::same_as<bool>;
        { Reader.Revisit(Reader.Mark(Node), Visit) } -> std::same_as<bool>;
        { Reader.OffsetOf(Node) } -> std::convertible_to<std::size_t>;
    };

namespace saving {

template <class R>
class TTreeCursor : public FLoader {
protected:
    using FNode = typename R::FNode;

    TTreeCursor(R& InReader, const FArchiveOptions& InOptions, std::size_t Size)
        : FLoader(InOptions, Size), In(InReader) {}

    /// What the tree says of an object, beside its properties.
    struct FHeader {
        std::string Class;
        std::string Name;
        std::size_t Outer = NoObject;
        bool bExternal = false;
        bool bOwned = false;
        bool bSubobject = false;
        /// Not only referred to.
        bool bDeclared = false;
        /// Where its properties are: in the list of objects, or in a node that is being read.
        std::optional<decltype(std::declval<R&>().Mark(std::declval<FNode&>()))> Mark;
        FNode* Node = nullptr;
        /// It is a shared value.
        bool bValue = false;
    };

    /// Gives false, after noting where the error is unless a node inside has.
    UREFLECT_COLD bool Blame(FNode& Node) {
        if (Cause == nullptr) Refuse(EError::BadText, {"the text is not well-formed"});
        if (!Cause->Offset) Cause->Offset = In.OffsetOf(Node);
        return false;
    }

    std::size_t OffsetOfKey(FNode& Node) {
        if constexpr (requires { In.OffsetOfKey(Node); }) {
            return In.OffsetOfKey(Node);
        } else {
            return In.OffsetOf(Node);
        }
    }

    UREFLECT_COLD bool BlameKey(FNode& Node) {
        if (!Cause->Offset) Cause->Offset = OffsetOfKey(Node);
        return false;
    }

    UREFLECT_COLD bool GivenTwice(std::string_view Key, FNode& Node) {
        return Refuse(EError::Duplicate, {"the key ", Quoted(Key), " is given twice"}), BlameKey(Node);
    }

    template <class F>
    UREFLECT_INLINE bool Members(FNode& Node, F Visit) {
        return In.ForEachMember(Node, Visit) || Blame(Node);
    }

    template <class F>
    UREFLECT_INLINE bool Elements(FNode& Node, F Visit) {
        return In.ForEachElement(Node, Visit) || Blame(Node);
    }

    bool Letters(FNode& Node, std::string_view& Out) { return In.ReadText(Node, Out) || Blame(Node); }

    UREFLECT_COLD static const char* Article(ENode Kind) {
        constexpr const char* Names[] = {"null", "true or false", "a number", "text", "a list", "a record", "no value"};
        return Names[static_cast<int>(Kind)];
    }

    bool Require(FNode& Node, ENode Wanted) {
        const ENode Kind = In.KindOf(Node);
        return Kind == Wanted ||
               (Refuse(EError::WrongType, {"expected ", Article(Wanted), ", but found ", Article(Kind)}), Blame(Node));
    }

    bool ReadString(FNode& Node, std::string& Out) {
        std::string_view Text;
        return Require(Node, ENode::Text) && Letters(Node, Text) && (Out = Text, true);
    }

    bool ReadCount(FNode& Node, std::uint64_t& Out) {
        std::string_view Text;
        return Require(Node, ENode::Number) && Letters(Node, Text) &&
               (Check(ParseNumber(Text, FValueRef(Out))) || Blame(Node));
    }

    /// Passes over a value, which must still be well-formed.
    bool Skip(FNode& Node) {
        const ENode Kind = In.KindOf(Node);
        if (std::string_view Text; Kind != ENode::List && Kind != ENode::Record) return Letters(Node, Text);
        std::unordered_set<std::string> Keys;
        return Nest([&] {
                   if (Kind == ENode::List) return Elements(Node, [&](FNode& Item) { return Skip(Item); });
                   return Members(Node, [&](std::string_view Key, FNode& Item) {
                       return Keys.emplace(Key).second ? Skip(Item) : GivenTwice(Key, Item);
                   });
               }) ||
               Blame(Node);
    }

    /// Calls `Visit(Node)` for the member with this key, if there is one, and looks no further.
    template <class F>
    bool WithMember(FNode& Node, std::string_view Wanted, F Visit) {
        std::optional<bool> Outcome;
        const bool bWhole = In.ForEachMember(
            Node, [&](std::string_view Key, FNode& Item) { return Key != Wanted || (Outcome = Visit(Item), false); });
        return Outcome ? *Outcome : bWhole || Blame(Node);
    }

    /// Whether the node is a record whose first key starts so.
    bool StartsWith(FNode& Node, std::string_view Start, bool bWhole) {
        bool bFound = false;
        if (In.KindOf(Node) == ENode::Record)
            static_cast<void>(In.ForEachMember(Node, [&](std::string_view Key, FNode& /*Item*/) {
                return bFound = bWhole ? Key == Start : Key.starts_with(Start), false;
            }));
        return bFound;
    }

    bool ReadVersions(FNode& Node, std::vector<FSavedVersion>& Out) {
        if (In.KindOf(Node) != ENode::Record) return ReadCount(Node, Out.emplace_back().Version);
        return Members(Node, [&](std::string_view Key, FNode& Item) {
            return ReadCount(Item, Out.emplace_back(FSavedVersion{std::string(Key == "$own" ? "" : Key), 0}).Version);
        });
    }

    std::size_t AddEntry(FHeader Header) {
        Entries.emplace_back();
        Headers.push_back(UREFLECT_MOVE(Header));
        return Entries.size() - 1;
    }

    /// It may be referred to before it is listed.
    std::size_t EntryWithId(std::string_view Id) {
        const auto [Found, bNew] = Ids.try_emplace(std::string(Id), Entries.size());
        if (bNew) Headers[AddEntry({})].Name = Id;
        return Found->second;
    }

    std::size_t EntryWithPath(std::string_view Path) {
        const auto [Found, bNew] = Paths.try_emplace(std::string(Path), Entries.size());
        if (bNew) AddEntry({{}, std::string(Path), NoObject, true, false, false, true, {}, nullptr});
        return Found->second;
    }

    static bool IsHeaderKey(std::string_view Key) {
        return Key == "$class" || Key == "$name" || Key == "$outer" || Key == "$owned" || Key == "$subobject";
    }

    /// Reads a record that is an object, or that only refers to the entry `Link`.
    bool ReadHeader(FNode& Node, FHeader& Header, std::size_t& Link) {
        std::size_t Count = 0;
        std::string Text;
        Header.bDeclared = true;
        const bool bDone =
            Require(Node, ENode::Record) && Members(Node, [&](std::string_view Key, FNode& Item) {
                ++Count;
                if (!Key.starts_with('$')) return true;
                Header.bValue = Header.bValue || Key == "$value";
                if (const bool bId = Key == "$ref"; bId || Key == "$path")
                    return ReadString(Item, Text) && (Link = bId ? EntryWithId(Text) : EntryWithPath(Text), true);
                if (Key == "$subobject") {
                    if (Header.bSubobject = true; Header.Outer == NoObject) Header.Outer = Holder;
                    return ReadString(Item, Header.Name);
                }
                if (Key == "$class" || Key == "$name")
                    return ReadString(Item, Key == "$class" ? Header.Class : Header.Name);
                if (std::string_view Word; Key == "$owned")
                    return Require(Item, ENode::Bool) && Letters(Item, Word) && (Header.bOwned = Word == "true", true);
                return Key != "$outer" || Nest([&] { return ReadOuter(Item, Header.Outer); }) || Blame(Item);
            });
        return bDone && (Link == NoObject || Count == 1 ||
                         (Refuse(EError::BadData, {"a record with $ref or $path can have no other key"}), Blame(Node)));
    }

    /// Reads a record that must only refer to an entry.
    bool ReadLink(FNode& Node, std::size_t& Link) {
        FHeader Header;
        return ReadHeader(Node, Header, Link) &&
               (Link != NoObject || (Refuse(EError::BadData, {"expected a record with $ref or $path"}), Blame(Node)));
    }

    bool ReadObjectList(FNode& Node) {
        bListed = true;
        return Require(Node, ENode::Record) && Members(Node, [&](std::string_view Id, FNode& Item) {
                   const std::size_t Index = EntryWithId(Id);
                   if (Headers[Index].bDeclared || Id == "$root") return GivenTwice(Id, Item);
                   FHeader Header;
                   if (std::size_t Link = NoObject; !ReadHeader(Item, Header, Link)) return false;
                   Header.Mark = In.Mark(Item);
                   return Headers[Index] = UREFLECT_MOVE(Header), true;
               });
    }

    bool RequireDeclared(std::size_t Index) {
        return Headers[Index].bDeclared ||
               Refuse(EError::NotFound, {"$objects has no ", Quoted(Headers[Index].Name),
                                         bListed ? "" : "; it goes at the top, beside the root's $value"});
    }

    bool Describe(std::size_t Index, FSavedObject& Out) final {
        const FHeader& Header = Headers[Index];
        Out = {Header.Class, Header.Name, Header.Outer, Header.bExternal, Header.bOwned, Header.bSubobject};
        return RequireDeclared(Index) && (!Header.bValue || !Header.Mark ||
                                          Refuse(EError::WrongType, {"expected an object, but found a shared value"}));
    }

    R& In;
    std::vector<FHeader> Headers;
    /// The tree has `$objects`.
    bool bListed = false;

private:
    bool ReadOuter(FNode& Node, std::size_t& Outer) {
        if (In.KindOf(Node) == ENode::Record) return ReadLink(Node, Outer = NoObject);
        std::string_view Word;
        if (In.KindOf(Node) == ENode::List || !Letters(Node, Word) ||
            (Word != "holder" && In.KindOf(Node) != ENode::Null))
            return Refuse(EError::BadData, {"$outer is \"holder\", null, or a record with $ref or $path"});
        return Outer = Word == "holder" ? Holder : NoObject, true;
    }

    std::unordered_map<std::string, std::size_t> Ids;
    std::unordered_map<std::string, std::size_t> Paths;
};

} // namespace saving
} // namespace ureflect
