#include <QMetaEnum>

#include "workloads.hpp"

namespace {

QVariant Read(const QMetaProperty& Property, AHero& Object) { return Property.read(&Object); }
QVariant Read(const QMetaProperty& Property, FHero& Object) { return Property.readOnGadget(&Object); }

bool Write(const QMetaProperty& Property, AHero& Object, float Value) { return Property.write(&Object, Value); }
bool Write(const QMetaProperty& Property, FHero& Object, float Value) { return Property.writeOnGadget(&Object, Value); }

template <class T>
int Call(const QMetaMethod& Method, T& Object, int Amount, float Scale) {
    int Result = 0;
    bool bDone;
    if constexpr (std::is_base_of_v<QObject, T>) {
        bDone = Method.invoke(&Object, Qt::DirectConnection, Q_RETURN_ARG(int, Result), Q_ARG(int, Amount),
                              Q_ARG(float, Scale));
    } else {
        bDone = Method.invokeOnGadget(&Object, Q_RETURN_ARG(int, Result), Q_ARG(int, Amount), Q_ARG(float, Scale));
    }
    if (!bDone) Fail("invoke");
    return Result;
}

template <class T>
void RunMembers(const std::string& Kind) {
    const QMetaObject* Type = Hide(&T::staticMetaObject);

    const auto Floats = FindAll(
        FloatNames, [Type](const std::string& Name) { return Type->property(Type->indexOfProperty(Name.c_str())); });
    MeasureGet<T>(("get." + Kind).c_str(), Floats, [](const QMetaProperty& Property, T& Object) {
        return qvariant_cast<float>(Read(Property, Object));
    });
    MeasureSet<T>(("set." + Kind).c_str(), Floats,
                  [](const QMetaProperty& Property, T& Object, float Value) { return Write(Property, Object, Value); });
    MeasureSum<T>(("sum." + Kind).c_str(), [Type](T& Object) {
        double Sum = 0;
        for (int Index = Type->propertyOffset(), End = Type->propertyCount(); Index < End; ++Index) {
            const QMetaProperty Property = Type->property(Index);
            const int Id = Property.typeId();
            if (Id == QMetaType::Int) Sum += qvariant_cast<int>(Read(Property, Object));
            if (Id == QMetaType::Float) Sum += qvariant_cast<float>(Read(Property, Object));
        }
        return Sum;
    });

    // Qt names a method by its signature. Having these ready is quicker than invokeMethod, which builds one per call.
    const FNames Signatures = FindAll(MethodNames, [](const std::string& Name) { return Name + "(int,float)"; });
    const auto FindMethod = [Type](const std::string& Signature) {
        return Type->method(Type->indexOfMethod(Signature.c_str()));
    };
    MeasureCall<T>(("call." + Kind).c_str(), FindAll(Signatures, FindMethod), Call<T>);
    MeasureCall<T>(("call-by-name." + Kind).c_str(), Signatures,
                   [FindMethod](const std::string& Signature, T& Object, int Amount, float Scale) {
                       return Call(FindMethod(Signature), Object, Amount, Scale);
                   });
}

} // namespace

void RunWorkloads() {
    // Qt knows a QObject class by the name of a pointer to it.
    const FNames PointerNames = FindAll(ClassNames, [](const std::string& Name) { return Name + '*'; });
    MeasureFind(
        "find-type", PointerNames, [](const std::string& Name) { return QMetaType::fromName(Name); },
        [](QMetaType Found, const std::string& Name) { return Found.isValid() && Found.name() == Name; });
    const QMetaObject* Type = Hide(&AHero::staticMetaObject);
    MeasureFind(
        "find-property", PropertyNames, [Type](const std::string& Name) { return Type->indexOfProperty(Name.c_str()); },
        [Type](int Found, const std::string& Name) { return Found >= 0 && Type->property(Found).name() == Name; });

    RunMembers<AHero>("class");
    RunMembers<FHero>("struct");
    MeasureCasts<QObject>([](QObject* Object) { return qobject_cast<ACastTarget*>(Object); });

    const QMetaEnum Enum = QMetaEnum::fromType<EStatus>();
    MeasureEnumToString([&](EStatus Value) { return Enum.valueToKey(static_cast<int>(Value)); });
    MeasureEnumFromString([&](const std::string& Name) { return static_cast<EStatus>(Enum.keyToValue(Name.c_str())); });
}
