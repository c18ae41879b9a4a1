#include <ureflect/config.hpp>

#include "targets.hpp"

using namespace saving;

class UTuning : public UObject {
    GENERATED_BODY(UTuning, UObject)

public:
    UPROPERTY(FEveryKind, All, Config);
    UPROPERTY(std::vector<std::string>, List, Config);
    UPROPERTY((std::map<int, FStats>), Map, Config);
};

extern "C" int LLVMFuzzerTestOneInput(const char* Bytes, std::size_t Size) {
    FLayers Layers(1);
    Layers[0].bSkipUnknown = Size % 2 == 0;
    if (!Layers[0].Parse("fuzz.ini", {Bytes, Size})) return 0;
    const UClass& Class = *UTuning::StaticClass();
    UTuning Tuning;
    for (const FProperty& Property : Class.Properties())
        static_cast<void>(
            FEvaluator::Run(*Property.GetValueRef(Tuning), MentionsOf(Layers, Class, Property), "", false));

    // Whatever the file is like, an edit of it reads back.
    const FProperty& List = *Class.FindProperty("List");
    std::vector<const FIniEntry*> Old;
    for (const FMention& Line : MentionsOf(Layers, Class, List)) Old.push_back(Line.Entry);
    Tuning.List.emplace_back(Bytes, std::min<std::size_t>(Size, 30));
    std::vector<FNewLine> New;
    *AddRestated(New, "List", FValueRef(Tuning.List));
    *Layers[0].Parse("fuzz.ini",
                     FIniEditor::Edit(*Layers[0].File, Old, New, Layers[0].LastSection(Class), Class.GetName()));
    std::vector<std::string> Again;
    *FEvaluator::Run(FValueRef(Again), MentionsOf(Layers, Class, List), "", false);
    Expect(Again == Tuning.List);
    return 0;
}
