#include <iostream>

#include <ureflect/ureflect.hpp>

class AHero : public ureflect::UObject {
    GENERATED_BODY(AHero, ureflect::UObject)

public:
    UPROPERTY(std::string, Title, SaveGame) = "Squire";
    UPROPERTY(float, Health, EditAnywhere, Category = "Stats") = 100;
    UFUNCTION(float, Heal, (float Amount), BlueprintCallable) { return Health += Amount; }
};

int main() {
    using namespace ureflect;
    UObject* Object = NewObject(FindClass("AHero"));

    *ImportText(*Object, "Health", "42.5"); // * aborts with the message if there is an error
    std::cout << "healed to " << *CallFunction<float>(*Object, "Heal", 7.5f) << '\n';

    ForEachProperty(*Cast<AHero>(Object),
                    [](auto Property, auto& Value) { std::cout << Property.Name << " = " << ToString(Value) << '\n'; });
}
