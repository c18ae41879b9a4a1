// Loads any value from a tree of records, lists and scalars.
#pragma once

#include <ureflect/archive/seen_keys.hpp>
#include <ureflect/archive/text_position.hpp>
#include <ureflect/archive/tree_cursor.hpp>

namespace ureflect {

/// The text that a tree was parsed from, for the positions in errors and for the limits.
struct FTextSource {
    std::string_view Text;
    /// The file's name, or empty.
    std::string_view Name = {};
};

namespace saving {

template <class R>
class TTreeLoader final : public TTreeCursor<R> {
    using Base = TTreeCursor<R>;
    using Base::Blame, Base::BlameKey, Base::Check, Base::Elements, Base::Entries, Base::GivenTwice, Base::Headers,
        Base::In, Base::InElement, Base::Letters, Base::Members, Base::Mismatch, Base::Missing, Base::Nest,
        Base::Options, Base::Refuse, Base::Require, Base::Root, Base::Skip, Base::StartsWith, Base::WithMember;
    using typename Base::FHeader, typename Base::FNode, typename Base::FSavedBinding;

public:
    TTreeLoader(R& Reader, const FArchiveOptions& InOptions, std::size_t Size) : Base(Reader, InOptions, Size) {}

    /// Reads everything, but can still be undone.
    bool Load(FNode& Node, const FValueRef& Target) {
        return this->Begin(Target, Options.OnlySaveGame) && ReadDocument(Node) && SkipUnused();
    }
    void Finish() { this->Commit(RootEntry); }

private:
    bool ReadDocument(FNode& Node) {
        if (StartsWith(Node, "$", false) &&
            !WithMember(Node, "$objects", [&](FNode& List) { return this->ReadObjectList(List); }))
            return false;
        if (!this->bListed) return ReadValue(Node);
        std::unordered_set<std::string> Keys;
        const bool bDone = Members(Node, [&](std::string_view Key, FNode& Item) {
            if (!Keys.emplace(Key).second) return GivenTwice(Key, Item);
            if (Key == "$value") return ReadValue(Item);
            if (Key == "$objects" || Key == "$schema") return Key == "$objects" || Skip(Item);
            return Refuse(EError::NotFound, {"beside $objects there can be only $value, not ", Quoted(Key)}),
                   BlameKey(Item);
        });
        return bDone && (Keys.contains("$value") ||
                         (Refuse(EError::NotFound, {"there is $objects, but no $value"}), Blame(Node)));
    }

    bool ReadValue(FNode& Node) {
        if (Root->Kind != ETypeKind::Object) return this->ReadRoot(Reading(Node)) || Blame(Node);
        FHeader Header;
        if (std::size_t Link = NoObject; !this->ReadHeader(Node, Header, Link)) return false;
        Header.Node = &Node;
        RootEntry = this->EntryWithId("$root");
        Headers[RootEntry] = UREFLECT_MOVE(Header);
        return this->ReadRootObject(RootEntry) || Blame(Node);
    }

    bool SkipUnused() {
        for (std::size_t I = 0; I < Entries.size(); ++I) {
            if (Headers[I].Mark && !Entries[I].Is(Base::BodyRead) &&
                !Revisit(I, [&](FNode& Node) { return Skip(Node); }))
                return false;
        }
        return true;
    }

    template <class F>
    bool Revisit(std::size_t Index, F Visit) {
        const auto Mark = *Headers[Index].Mark;
        return In.Revisit(Mark, Visit) ||
               (this->Cause == nullptr && Refuse(EError::BadText, {"the text is not well-formed"}));
    }

    bool ReadBody(std::size_t Index, const FShape& Shape, char* At, FPlace* Place) override {
        const auto ReadFrom = [&](FNode& Node) {
            if (Place != nullptr) return Nest([&] { return ReadFields(Shape, At, Place, Node, true); }) || Blame(Node);
            std::size_t Count = 0;
            const bool bDone = Members(Node, [&](std::string_view Key, FNode& Item) {
                ++Count;
                return Key != "$value" || Read(Shape, At, nullptr, Item);
            });
            return bDone && ((Count == 1 && StartsWith(Node, "$value", true)) ||
                             (Mismatch(Shape, "an entry that isn't just a $value"), Blame(Node)));
        };
        if (Headers[Index].Node != nullptr) return ReadFrom(*std::exchange(Headers[Index].Node, nullptr));
        if (Headers[Index].Mark) return Revisit(Index, ReadFrom);
        return this->RequireDeclared(Index) && Refuse(EError::BadData, {"the entry is not in $objects"});
    }

    auto Reading(FNode& Node) {
        return [this, &Node](const FShape& Shape, char* At, FPlace* Place) -> bool {
            return Read(Shape, At, Place, Node);
        };
    }

    /// A format may have a quicker way than through a number's text.
    UREFLECT_INLINE bool ReadUsualNumber(const FShape& Shape, char* At, FNode& Node) {
        if constexpr (requires { In.ReadNumber(Node, Shape.Kind, At); })
            return IsNumber(Shape.Kind) && In.ReadNumber(Node, Shape.Kind, At);
        return false;
    }

    UREFLECT_NOINLINE bool ReadMember(const FShape& Shape, const FField& Field, char* At, FPlace* Place, FNode& Node) {
        return this->ReadField(Shape, Field, At, Place, Reading(Node)) || Blame(Node);
    }

    UREFLECT_INLINE bool Read(const FShape& Shape, char* At, FPlace* Place, FNode& Node) {
        return ReadAnyKind(Shape, At, Place, Node) || Blame(Node);
    }

    UREFLECT_NOINLINE bool ReadAnyKind(const FShape& Shape, char* At, FPlace* Place, FNode& Node) {
        if (!this->Prepare(Shape, At, Place)) return false;
        if (Shape.Kind == ETypeKind::Struct) return Nest([&] { return ReadFields(Shape, At, Place, Node, false); });
        if (ReadUsualNumber(Shape, At, Node)) return true;
        if (IsReference(Shape) || (Shape.Kind == ETypeKind::SoftObjectPtr && In.KindOf(Node) == ENode::Record))
            return ReadReference(Shape, At, Place, Node);
        if (Shape.Kind <= ETypeKind::Name || IsText(Shape.Kind)) return ReadScalar(Shape, At, Node);
        return Nest([&] {
            return HasProperties(Shape.Kind) ? ReadFields(Shape, At, Place, Node, false)
                                             : ReadContainer(Shape, At, Place, Node);
        });
    }

    UREFLECT_COLD bool Mismatch(const FShape& Shape, FNode& Node) {
        return In.KindOf(Node) != ENode::Malformed && Mismatch(Shape, Base::Article(In.KindOf(Node)));
    }

    bool ReadScalar(const FShape& Shape, char* At, FNode& Node) {
        const ENode Kind = In.KindOf(Node);
        std::string_view Text;
        if (Kind > ENode::Text) return Mismatch(Shape, Node);
        if (!Letters(Node, Text)) return false;
        if (Kind == ENode::Bool) return this->SetBool(Shape, At, Text == "true");
        if (Kind == ENode::Null)
            return Shape.Kind > ETypeKind::Name ? this->SetText(Shape, At, "") : Mismatch(Shape, Node);
        const bool bReal = IsBetween(Shape.Kind, ETypeKind::Float, ETypeKind::Double);
        if (Kind == ENode::Text && !(bReal && (Text == "NaN" || Text == "Infinity" || Text == "-Infinity")))
            return this->SetText(Shape, At, Text);
        return this->TakesNumber(Shape, At) ? Check(ParseNumber(Text, Shape.Ref(At)))
                                            : Mismatch(Shape, "the number " + std::string(Text.substr(0, 40)));
    }

    /// Whether it is a key that the record may have beside its properties.
    [[nodiscard]] bool IsOwnKey(const FShape& Shape, std::string_view Key, bool bObject) const {
        return Key.starts_with('$') && (Key == "$schema" || (Key == "$version" && !Shape.Levels.empty()) ||
                                        (bObject && Base::IsHeaderKey(Key)));
    }

    bool ReadFields(const FShape& Shape, char* At, FPlace* Place, FNode& Node, bool bObject) {
        if (In.KindOf(Node) != ENode::Record) return Mismatch(Shape, Node);
        if (!Shape.Levels.empty()) {
            std::vector<std::uint64_t> Older;
            if (!WithVersions(Shape, Node, Older)) return false;
            if (!Older.empty()) return Upgrade(Shape, At, Place, Node, Older, bObject);
        }
        FSeenKeys Seen;
        const FField* const First = Shape.Fields.data();
        const FField* const End = First + Shape.Fields.size();
        const FField* Next = First;
        const bool bDone = Members(Node, [&](std::string_view Key, FNode& Item) UREFLECT_INLINE_LAMBDA {
            const FField* Field = Next;
            if (Field == End || !IsSameText(Field->Name, Key)) [[unlikely]] {
                if (!Match(Shape, Key, Item, bObject, Field, Seen)) return false;
                if (Field == nullptr) return true;
            }
            Next = Field + 1;
            if (!Seen.Add(static_cast<std::size_t>(Field - First))) return GivenAgain(*Field, Key, Item);
            if (Field->RunFields != 0 && (Place == nullptr || !Place->bExisting) &&
                ReadUsualNumber(*Field->Shape, At + Field->Offset, Item))
                return true;
            return ReadMember(Shape, *Field, At, Place, Item);
        });
        for (std::size_t I = 0;
             bDone && Place != nullptr && Seen.Fields != Shape.Fields.size() && I < Shape.Fields.size(); ++I) {
            if (!Seen.Has(I) && !Missing(Shape.Fields[I], At, Place)) return false;
        }
        return bDone;
    }

    UREFLECT_COLD bool GivenAgain(const FField& Field, std::string_view Key, FNode& Item) {
        if (!Field.Property->Has(spec::FormerName)) return GivenTwice(Key, Item);
        return Refuse(EError::Duplicate, {Field.Name, " is given twice, by its name or a former one"}), BlameKey(Item);
    }

    /// For a key that isn't the next field's very name. `Field` is left null for one that has been passed over.
    UREFLECT_NOINLINE bool Match(const FShape& Shape, std::string_view Key, FNode& Item, bool bObject,
                                 const FField*& Field, FSeenKeys& Seen) {
        if (Shape.bCaseless && Field != Shape.Fields.data() + Shape.Fields.size() && SameLetters(Field->Name, Key))
            return true;
        const FMatch Found = IsOwnKey(Shape, Key, bObject) ? FMatch() : MatchMember(Shape, Key);
        if (Field = Found.Field; Field != nullptr) return true;
        if (!Seen.Add(Key)) return GivenTwice(Key, Item);
        if (Found.bUnknown && Key == "$version") {
            std::vector<FSavedVersion> Saved;
            std::vector<std::uint64_t> Older;
            return this->ReadVersions(Item, Saved) && CompareVersions(*this, Shape, Saved, Older);
        }
        if (Found.bUnknown && !Options.SkipUnknown)
            return Check(UnknownMember(*Shape.Type->AsStruct(), Key)), BlameKey(Item);
        return Skip(Item);
    }

    UREFLECT_NOINLINE bool WithVersions(const FShape& Shape, FNode& Node, std::vector<std::uint64_t>& Older) {
        std::vector<FSavedVersion> Saved;
        return WithMember(Node, "$version", [&](FNode& Item) { return this->ReadVersions(Item, Saved); }) &&
               CompareVersions(*this, Shape, Saved, Older);
    }

    UREFLECT_NOINLINE bool Upgrade(const FShape& Shape, char* At, FPlace* Place, FNode& Node,
                                   const std::vector<std::uint64_t>& Older, bool bObject) {
        // Checked first, since from here on an error may be forgiven.
        --this->Depth;
        const bool bSound = Skip(Node);
        ++this->Depth;
        FUpgrade Old(*this, Shape, At, Place);
        const auto Offer = [&](std::string_view Key, FNode& Item) {
            return IsOwnKey(Shape, Key, bObject) || Old.Offer(Key, this->OffsetOfKey(Item), [&](const FField& Field) {
                return ReadMember(Shape, Field, At, Place, Item);
            });
        };
        const auto Reread = [&](std::size_t Index, const FShape& As, char* Into) {
            std::optional<bool> Outcome;
            static_cast<void>(In.ForEachMember(Node, [&](std::string_view Key, FNode& Item) {
                return IsOwnKey(Shape, Key, bObject) || Index-- != 0 ||
                       (Outcome = Read(As, Into, nullptr, Item), false);
            }));
            return Outcome.value_or(false) || Blame(Node);
        };
        return bSound && Members(Node, Offer) && Old.Finish(Older, Reread);
    }

    UREFLECT_NOINLINE bool ReadContainer(const FShape& Shape, char* At, FPlace* Place, FNode& Node) {
        using enum ETypeKind;
        const ENode Kind = In.KindOf(Node);
        if (Shape.Kind == Stored) return this->ReadHeld(Shape, At, 0, nullptr, Reading(Node));
        if (IsNullable(Shape.Kind)) return ReadNullable(Shape, At, Place, Node);
        if (Shape.Kind == Variant || Shape.Kind == Value) return ReadTagged(Shape, At, Node);
        if (Shape.Kind == Opaque)
            return Refuse(EError::Unsupported, {Shape.Type->GetName(), " is opaque, and can't be loaded"});
        if (Shape.Kind == Map && Kind == ENode::Record) return ReadRecordMap(Shape, At, Node);
        if (Kind != ENode::List) return Mismatch(Shape, Node);
        if (IsDelegate(Shape.Kind)) return ReadBindings(Shape, At, Node);
        std::size_t Count = 0;
        if (Shape.bCompound) {
            const bool bDone = Elements(Node, [&](FNode& Item) {
                const std::size_t Index = Count++;
                if (Index >= Shape.Container->Extent) return (this->Surplus(Shape) && Skip(Item)) || Blame(Item);
                return this->ReadElement(Shape, At, Index, Place, Reading(Item)) || InElement(Index);
            });
            return bDone && Missing(Shape, At, Count, Place);
        }
        Shape.Container->Clear(At);
        if (TakesBatches(Shape)) return ReadInBatches(Shape, At, Node);
        return Elements(Node, [&](FNode& Item) {
            const bool bDone = Shape.Kind == Map ? ReadPair(Shape, At, Item)
                                                 : this->ReadEntry(Shape, At, Reading(Item), Reading(Item));
            const std::size_t Index = Count++;
            return bDone || (Blame(Item), InElement(Index));
        });
    }

    static constexpr std::size_t BatchSize = 512;

    static bool TakesBatches(const FShape& Shape) {
        const FShape& Element = Shape.Element();
        return Shape.Container->bContiguous && Shape.Container->Grow != nullptr && Element.Kind != ETypeKind::Enum &&
               Element.Type->IsTriviallyCopyable() && Element.Size <= BatchSize / 8 &&
               Element.Type->GetAlignment() <= 16;
    }

    /// JSON doesn't say how long a list is. Small elements are gathered first, so that a short vector is allocated
    /// once.
    UREFLECT_NOINLINE bool ReadInBatches(const FShape& Shape, char* At, FNode& Node) {
        const FShape& Element = Shape.Element();
        alignas(16) char Batch[BatchSize];
        std::size_t Count = 0;
        std::size_t Used = 0;
        const auto Flush = [&] {
            if (!this->Spend(Count, Element.Size)) return false;
            if (Used != 0) std::memcpy(Shape.Container->Grow(At, Count, false), Batch, Used);
            return Count = Used = 0, true;
        };
        const auto ReadOne = [&](FNode& Item) UREFLECT_INLINE_LAMBDA {
            char* const Into = Batch + Used;
            if (!ReadUsualNumber(Element, Into, Item) &&
                !(Check(Element.Type->Construct(Into)) && Read(Element, Into, nullptr, Item)))
                return InElement(Shape.Num(At) + Count);
            ++Count;
            Used += Element.Size;
            return Used + Element.Size <= BatchSize || Flush();
        };
        return Elements(Node, ReadOne) && Flush();
    }

    /// Calls `Visit(Index, Node)` for each element of a list that must have so many.
    template <class F>
    bool ReadExactly(std::size_t Wanted, FNode& Node, F Visit) {
        std::size_t Count = 0;
        const auto ReadOne = [&](FNode& Item) {
            const std::size_t Index = Count++;
            return Index >= Wanted || Visit(Index, Item);
        };
        if (!Require(Node, ENode::List) || !Elements(Node, ReadOne)) return false;
        return Count == Wanted || Refuse(EError::WrongCount, {"expected a list of ", Wanted, ", but it has ", Count});
    }

    UREFLECT_NOINLINE bool ReadPair(const FShape& Shape, char* At, FNode& Node) {
        // A list is read in one go, so the value is read with the key, and handed over after.
        FTemporary Element;
        const auto ReadBoth = [&](const FShape& Key, char* Into, FPlace* /*Place*/) {
            if (!this->Make(Element, Shape.Element(1))) return false;
            return ReadExactly(2, Node, [&](std::size_t Index, FNode& Item) {
                if (Index == 0) return Read(Key, Into, nullptr, Item);
                const std::size_t Drops = this->DropCount;
                --this->InKeys;
                const bool bDone = Read(Shape.Element(1), Element.Get(), nullptr, Item);
                return ++this->InKeys, this->DropCount = Drops, bDone;
            });
        };
        if (Shape.Container->Insert == nullptr) return this->Insert(Shape, At, 0, Element);
        return this->ReadEntry(Shape, At, ReadBoth, [&](const FShape& Of, char* Into, FPlace* /*Place*/) {
            return Replace(*Of.Type, Into, Element.Get()), true;
        });
    }

    bool ReadKey(const FShape& Shape, char* At, std::string_view Key) {
        if (Shape.Kind == ETypeKind::Stored)
            return this->ReadHeld(Shape, At, 0, nullptr, [&](const FShape& As, char* Into, FPlace* /*Place*/) {
                return ReadKey(As, Into, Key);
            });
        if (Shape.Kind == ETypeKind::Bool && (Key == "true" || Key == "false"))
            return this->SetBool(Shape, At, Key == "true");
        return IsNumber(Shape.Kind) ? Check(ParseNumber(Key, Shape.Ref(At))) : this->SetText(Shape, At, Key);
    }

    bool ReadRecordMap(const FShape& Shape, char* At, FNode& Node) {
        Shape.Container->Clear(At);
        return Members(Node, [&](std::string_view Key, FNode& Item) {
            return this->ReadEntry(
                       Shape, At,
                       [&](const FShape& As, char* Into, FPlace* /*Place*/) { return ReadKey(As, Into, Key); },
                       Reading(Item)) ||
                   BlameKey(Item);
        });
    }

    bool ReadNullable(const FShape& Shape, char* At, FPlace* Place, FNode& Node) {
        if (In.KindOf(Node) == ENode::Null) return Skip(Node) && this->SetEmpty(Shape, At, Place);
        if (std::size_t Link = NoObject; Shape.Kind == ETypeKind::SharedPtr && StartsWith(Node, "$ref", true))
            return this->ReadLink(Node, Link) && this->SetShared(Shape, At, Link);
        const auto ReadInner = [&](std::size_t /*Index*/, FNode& Item) {
            return this->ReadHeld(Shape, At, 0, Place, Reading(Item));
        };
        return MayBeNull(Shape.Element()) && In.KindOf(Node) == ENode::List ? ReadExactly(1, Node, ReadInner)
                                                                            : ReadInner(0, Node);
    }

    UREFLECT_NOINLINE bool ReadTagged(const FShape& Shape, char* At, FNode& Node) {
        std::optional<std::string> Type;
        std::uint64_t Repeat = 0;
        std::size_t Strays = 0;
        const bool bRead = !StartsWith(Node, "$", false) || Members(Node, [&](std::string_view Key, FNode& Item) {
            if (Key == "$type" && !Type) return this->ReadString(Item, Type.emplace());
            if (Key == "$repeat" && Repeat == 0) return this->ReadCount(Item, Repeat);
            return Strays += Key == "$value" ? 1U : 2U, true;
        });
        if (!bRead || !Type) return bRead && ReadUntagged(Shape, At, Node);
        if (Strays != 1) return Refuse(EError::BadData, {"a record with $type has one $value, and no other key"});
        return Members(Node, [&](std::string_view Key, FNode& Item) {
            if (Key != "$value") return true;
            if (Shape.Kind == ETypeKind::Value)
                return this->ReadAny(Shape, At, *Type, Reading(Item)) &&
                       (!reinterpret_cast<FValue*>(At)->IsEmpty() || Skip(Item));
            const std::size_t Index = this->Types.FindAlternative(Shape, *Type, static_cast<std::size_t>(Repeat));
            return Index < Shape.Elements.size() ? this->ReadHeld(Shape, At, Index, nullptr, Reading(Item))
                                                 : this->NoAlternative(Shape, *Type);
        });
    }

    /// As other programs write it: the kind of node must leave no doubt.
    bool ReadUntagged(const FShape& Shape, char* At, FNode& Node) {
        const ENode Kind = In.KindOf(Node);
        std::string_view Text;
        if (Kind == ENode::Malformed || (Kind == ENode::Number && !Letters(Node, Text))) return false;
        const bool bWhole = Text.find_first_of(".eE") == std::string_view::npos;
        if (Shape.Kind == ETypeKind::Value) {
            if (Kind == ENode::Null) return reinterpret_cast<FValue*>(At)->Reset(), Skip(Node);
            if (Kind > ENode::Text) return Mismatch(Shape, "no $type");
            return this->ReadAny(
                Shape, At,
                Kind == ENode::Bool ? "bool" : (Kind == ENode::Text ? "std::string" : (bWhole ? "int64" : "double")),
                Reading(Node));
        }
        const std::size_t Index = AlternativeFor(Shape, Kind, bWhole);
        if (Index == Shape.Elements.size()) return this->NoAlternative(Shape, Base::Article(Kind));
        if (Kind != ENode::Null || MayBeNull(Shape.Element(Index)))
            return this->ReadHeld(Shape, At, Index, nullptr, Reading(Node));
        return this->ReadHeld(Shape, At, Index, nullptr,
                              [&](const FShape& /*Empty*/, char* /*Into*/, FPlace* /*Place*/) { return Skip(Node); });
    }

    UREFLECT_NOINLINE bool ReadBindings(const FShape& Shape, char* At, FNode& Node) {
        std::vector<FSavedBinding> Bindings;
        return Elements(Node,
                        [&](FNode& Pair) {
                            FSavedBinding& Binding = Bindings.emplace_back(FSavedBinding{NoObject, {}});
                            return ReadExactly(2, Pair, [&](std::size_t Index, FNode& Item) {
                                return Index == 0 ? this->ReadLink(Item, Binding.Object)
                                                  : this->ReadString(Item, Binding.Function);
                            });
                        }) &&
               this->SetBindings(Shape, At, Bindings);
    }

    UREFLECT_NOINLINE bool ReadReference(const FShape& Shape, char* At, FPlace* Place, FNode& Node) {
        const ENode Kind = In.KindOf(Node);
        if (Kind == ENode::Null) return Skip(Node) && this->SetReference(Shape, At, Place, NoObject);
        if (std::string_view Path; Kind == ENode::Text)
            return Letters(Node, Path) && this->SetReference(Shape, At, Place, this->EntryWithPath(Path));
        // It was in an optional.
        if (Kind == ENode::List)
            return Nest([&] {
                return ReadExactly(
                    1, Node, [&](std::size_t /*Index*/, FNode& Item) { return ReadReference(Shape, At, Place, Item); });
            });
        if (Kind != ENode::Record) return Mismatch(Shape, Node);
        FHeader Header;
        std::size_t Index = NoObject;
        if (!this->ReadHeader(Node, Header, Index)) return false;
        if (Index != NoObject) return this->SetReference(Shape, At, Place, Index);
        Index = &Shape == Root&& At == this->RootAt ? RootEntry = this->EntryWithId("$root") : this->AddEntry({});
        Header.Node = &Node;
        Headers[Index] = UREFLECT_MOVE(Header);
        const auto ReadInside = [&] { return Entries[Index].Object != nullptr ? this->ReadNow(Index) : Skip(Node); };
        const bool bDone = this->SetReference(Shape, At, Place, Index) &&
                           (this->IsShallow() ? this->FromTheTop(ReadInside) : ReadInside());
        Headers[Index].Node = nullptr;
        return bDone;
    }

    std::size_t RootEntry = NoObject;
};

} // namespace saving

/// Loads `Value` from the tree under `Root`. On an error nothing has changed.
template <TreeReader R, raw::Writable T>
TResult<void> LoadTree(R& Reader, typename R::FNode Root, const FTextSource& Source, T&& Value,
                       const FArchiveOptions& Options = {}) {
    if (Source.Text.size() > Options.MaxBytes) return saving::TooLarge(Options);
    saving::TTreeLoader<R> Loader(Reader, Options, Source.Text.size());
    if (Loader.Load(Root, raw::RefTo(Value))) return Loader.Finish(), TResult<void>();
    return Loader.Report().In({saving::PositionIn(Source.Name, Source.Text, Loader.Cause->Offset.value_or(0))});
}

} // namespace ureflect
