// Describes a type's JSON as a JSON Schema, for editors.
#pragma once

#include <cmath>
#include <deque>

#include <ureflect/archive/matching.hpp>
#include <ureflect/archive/tree_forms.hpp>
#include <ureflect/json/writer.hpp>

namespace ureflect::saving {

/// Draft 7, which editors know best. Each struct and class is defined once, by name.
class FJsonSchemaWriter {
public:
    UREFLECT_COLD static TResult<std::string> Write(const FType& Type, const FArchiveOptions& Options) {
        FJsonSchemaWriter Writer(Options.Pretty.value_or(true));
        Writer.WriteDocument(ShapeOf(Type, Options.OnlySaveGame ? EScope::SaveGame : EScope::All));
        if (!Writer.bUtf8) return Fail(EError::Unsupported, {Type.GetName(), ": a specifier's text is not UTF-8"});
        return Writer.Out.Finish();
    }

private:
    explicit FJsonSchemaWriter(bool bPretty) : Out(bPretty) {}

    void Key(std::string_view Name) { bUtf8 = Out.Key(Name) && bUtf8; }
    void Text(std::string_view Letters) { bUtf8 = Out.Text(Letters) && bUtf8; }
    void Pair(std::string_view Name, std::string_view Letters) { Key(Name), Text(Letters); }
    void Record(auto Fill) { Out.BeginRecord(false), Fill(), Out.EndRecord(); }
    void Record(std::string_view Name, auto Fill) { Key(Name), Record(Fill); }
    void List(std::string_view Name, bool bShort, auto Fill) {
        Key(Name), Out.BeginList(bShort), Fill(), Out.EndList();
    }
    void AnyOf(auto Fill) { List("anyOf", false, Fill); }
    void OfType(std::string_view Type) {
        Record([&] { Pair("type", Type); });
    }
    void Of(const FShape& Shape) {
        Record([&] { Describe(Shape, nullptr); });
    }
    void Closed() { Key("additionalProperties"), Out.Bool(false); }

    /// A record that has these keys and no others. `Properties` describes them.
    void Only(std::initializer_list<std::string_view> Required, auto Properties) {
        Record([&] {
            Pair("type", "object");
            Record("properties", Properties);
            List("required", true, [&] {
                for (const std::string_view Name : Required) Text(Name);
            });
            Closed();
        });
    }

    void Link(std::string_view Name) {
        Only({Name}, [&] { Key(Name), OfType("string"); });
    }

    void WriteDocument(const FShape& Root) {
        Record([&] {
            Pair("$schema", "http://json-schema.org/draft-07/schema#");
            Pair("title", Root.Type->GetName());
            List(Root.Holds(References) ? "anyOf" : "allOf", false, [&] {
                Of(Root);
                if (Root.Holds(References)) WriteListed(Root);
            });
            Record("definitions", [&] {
                for (std::size_t I = 0; I < Defined.size(); ++I) Record(Names[I], [&] { Define(*Defined[I]); });
                if (Root.Holds(References)) Record("$object", [&] { AnyOf([&] { ListClasses(); }); });
            });
        });
    }

    void WriteListed(const FShape& Root) {
        Only({"$value", "$objects"}, [&] {
            Key("$schema"), OfType("string");
            Key("$value"), Of(Root);
            Record("$objects", [&] {
                Record("additionalProperties", [&] {
                    AnyOf([&] {
                        Only({"$value"}, [&] { Record("$value", [] {}); });
                        // Those that the root can lead to, which are known only once they are all defined.
                        Record([&] { Pair("$ref", "#/definitions/$object"); });
                    });
                });
            });
        });
    }

    void ListClasses() {
        Out.Bool(false);
        for (const FShape* Shape : Defined) {
            if (Shape->Kind == ETypeKind::Object) Of(*Shape);
        }
    }

    void Refer(const FShape& Shape) {
        const std::size_t* Index = Indices.Find(&Shape);
        if (Index == nullptr) {
            // A name goes into a URI, so it keeps only plain letters.
            std::string Name(Shape.Type->GetName());
            std::replace_if(
                Name.begin(), Name.end(), [](char Letter) { return !IsNameLetter(Letter) || (Letter & 0x80) != 0; },
                '_');
            while (std::find(Names.begin(), Names.end(), Name) != Names.end()) Name += '_';
            Indices.Add(&Shape, Defined.size());
            Defined.push_back(&Shape);
            Names.push_back(UREFLECT_MOVE(Name));
            Index = Indices.Find(&Shape);
        }
        // Draft 7 ignores what stands beside a $ref, a description included.
        List("allOf", true, [&] { Record([&] { Pair("$ref", "#/definitions/" + Names[*Index]); }); });
    }

    void Annotate(const FAnnotated& Declaration) {
        if (Declaration.Has(spec::DisplayName)) Pair("title", Declaration.GetMetaData(spec::DisplayName));
        std::string Tip(Declaration.GetMetaData(spec::ToolTip));
        if (Declaration.Has(spec::Units))
            AppendParts(Tip, {Tip.empty() ? "(" : " (", Declaration.GetMetaData(spec::Units), ")"});
        if (!Tip.empty()) Pair("description", Tip);
    }

    void Define(const FShape& Shape) {
        Annotate(*Shape.Type);
        Pair("type", "object");
        Record("properties", [&] {
            Key("$schema"), OfType("string");
            if (!Shape.Levels.empty())
                Record("$version", [&] { List("type", true, [&] { Text("integer"), Text("object"); }); });
            if (Shape.Kind == ETypeKind::Object) {
                Record("$class", [&] { Pair("const", Shape.Type->GetName()); });
                Key("$name"), OfType("string");
                Key("$subobject"), OfType("string");
                Record("$outer", [&] {
                    AnyOf(
                        [&] { OfType("null"), Record([&] { Pair("const", "holder"); }), Link("$ref"), Link("$path"); });
                });
                Key("$owned"), OfType("boolean");
            }
            for (const FField& Field : Shape.Fields)
                Record(Field.Name, [&] { Annotate(*Field.Property), Describe(*Field.Shape, Field.Property); });
        });
        Closed();
    }

    /// `Property` gives the range of the numbers in the value.
    void Describe(const FShape& Given, const FProperty* Property) { // NOLINT(*-cognitive-complexity)
        using enum ETypeKind;
        const FShape& Shape = Unstored(Given);
        const auto Inner = [&](std::size_t Index) { Record([&] { Describe(Shape.Element(Index), Property); }); };
        if (IsNumber(Shape.Kind)) return DescribeNumber(Shape, Property);
        if (Shape.Kind == Enum) return DescribeEnum(*Shape.Type->AsEnum());
        if (Shape.Kind <= Name) return Pair("type", Shape.Kind == Bool ? "boolean" : "string");
        if (HasProperties(Shape.Kind)) return Refer(Shape);
        if (IsText(Shape.Kind) || IsReference(Shape)) return AnyOf([&] { OfType("null"), DescribePointer(Shape); });
        if (Shape.Kind == Opaque || Shape.Kind == Value || Level == 32) return;
        ++Level;
        if (IsDelegate(Shape.Kind)) {
            Pair("type", "array");
        } else if (IsNullable(Shape.Kind)) {
            AnyOf([&] {
                OfType("null");
                MayBeNull(Shape.Element()) ? Record([&] { Fixed(1), Key("items"), Inner(0); }) : Inner(0);
                if (Shape.Kind == SharedPtr) Link("$ref");
            });
        } else if (Shape.Kind == Variant) {
            AnyOf([&] {
                for (const FShape* Each : Shape.Elements) {
                    Only({"$type", "$value"}, [&] {
                        Record("$type", [&] { Pair("const", Each->Type->GetName()); });
                        Key("$repeat"), OfType("integer");
                        Key("$value"), Of(*Each);
                    });
                }
            });
        } else if (Shape.Kind == Map && IsRecord(Shape)) {
            Pair("type", "object");
            if (Shape.Element().Kind == Enum) Key("propertyNames"), Of(Shape.Element());
            Key("additionalProperties"), Inner(1);
        } else if (Shape.Kind == Map) {
            Pair("type", "array");
            Record("items", [&] { Fixed(2), List("items", false, [&] { Of(Shape.Element()), Inner(1); }); });
        } else if (Shape.Kind == Tuple) {
            Fixed(Shape.Elements.size());
            if (!Shape.Elements.empty())
                List("items", false, [&] {
                    for (std::size_t I = 0; I < Shape.Elements.size(); ++I) Inner(I);
                });
        } else {
            Shape.Kind == Array ? Fixed(Shape.Container->Extent) : Pair("type", "array");
            if (Shape.Kind == Set && !Shape.Container->bRepeatsKeys && !Shape.Holds(References))
                Key("uniqueItems"), Out.Bool(true);
            Key("items"), Inner(0);
        }
        --Level;
    }

    void Fixed(std::size_t Count) {
        Pair("type", "array"), Key("minItems"), Out.Number(Count), Key("maxItems"), Out.Number(Count);
    }

    void DescribeNumber(const FShape& Shape, const FProperty* Property) {
        const bool bWhole = IsInteger(Shape.Kind);
        const std::uint64_t Largest = ~std::uint64_t{0} >> (64 - 8 * Shape.Size + (IsSigned(Shape.Kind) ? 1 : 0));
        const auto Bound = [&](std::string_view Name, FSpecifierKey Clamp, auto Natural) {
            const std::optional<double> Given = Property != nullptr ? Property->GetNumber(Clamp) : std::nullopt;
            if (Given && std::isfinite(*Given)) return Key(Name), Out.Number(*Given);
            if (bWhole) Key(Name), Out.Number(Natural);
        };
        bWhole ? Pair("type", "integer") : AnyOf([&] {
            OfType("number");
            Record([&] { List("enum", true, [&] { Text("Infinity"), Text("-Infinity"), Text("NaN"); }); });
        });
        Bound("minimum", spec::ClampMin, IsSigned(Shape.Kind) ? -static_cast<std::int64_t>(Largest) - 1 : 0);
        Bound("maximum", spec::ClampMax, Largest);
    }

    void DescribeEnum(const UEnum& Enum) {
        AnyOf([&] {
            for (const FEnumerator& Each : Enum.Enumerators()) {
                // A hidden one is valid, but isn't offered.
                Record([&] {
                    Annotate(Each), Each.Has(spec::Hidden) ? (Pair("type", "string"),
                                                              Pair("pattern", "^" + std::string(Each.GetName()) + "$"))
                                                           : Pair("const", Each.GetName());
                });
            }
            OfType("integer");
            Record(
                [&] { Pair("type", "string"), Pair("pattern", Enum.IsFlags() ? "\\||^0x|^-?[0-9]+$" : "^-?[0-9]+$"); });
        });
    }

    void DescribePointer(const FShape& Shape) {
        const UStruct* const Target =
            Shape.bOwnsObject ? Shape.Type->GetElementType()->AsStruct() : Shape.Type->GetTargetClass();
        if (Shape.Kind == ETypeKind::SoftObjectPtr || Target == nullptr) return OfType("string");
        std::vector<const UStruct*> Classes = GetDerivedTypes(Target);
        Classes.insert(Classes.begin(), Target);
        if (Shape.Kind == ETypeKind::ClassPtr)
            return Record([&] {
                List("enum", false, [&] {
                    for (const UStruct* Class : Classes) Text(Class->GetName());
                });
            });
        OfType("string"), Link("$ref"), Link("$path");
        for (const UStruct* Class : Classes) {
            if (Class->GetKind() != ETypeKind::Object || static_cast<const UClass*>(Class)->IsAbstract()) continue;
            Record([&] {
                if (Class != Target) List("required", true, [&] { Text("$class"); });
                Refer(ShapeOf(*Class, Shape.Scope));
            });
        }
    }

    FJsonWriter Out;
    bool bUtf8 = true;
    /// How deep in containers it is, since a container may hold itself with no struct between.
    int Level = 0;
    std::vector<const FShape*> Defined;
    std::deque<std::string> Names;
    TPointerMap<std::size_t> Indices;
};

} // namespace ureflect::saving
