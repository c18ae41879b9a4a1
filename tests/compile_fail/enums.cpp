// Misuses of UENUM, UMETA and the enum helpers.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

#if WRONG_no_specifier_list // expect: EMood | write UENUM(Name, Underlying, (Specifiers...), Enumerators...)
UENUM(EMood, int, Calm, Angry);
#elif CORRECTED
UENUM(EMood, int, (), Calm, Angry);
#endif

#if WRONG_no_underlying_type // expect: ETeam | write UENUM(Name, Underlying, (Specifiers...), Enumerators...)
UENUM(ETeam, (BlueprintType), Red, Blue);
#elif CORRECTED
UENUM(ETeam, int, (BlueprintType), Red, Blue);
#endif

#if WRONG_only_enumerators // expect: @UENUM(EGait
UENUM(EGait, Walk UMETA(Hidden), Run);
#elif CORRECTED
UENUM(EGait, int, (), Walk UMETA(Hidden), Run);
#endif

#if WRONG_misspelt_specifier // expect: BlueprintTyp | did you mean 'BlueprintType' | @EDoor
UENUM(EDoor, int, (BlueprintTyp), Open);
#elif CORRECTED
UENUM(EDoor, int, (BlueprintType), Open);
#endif

#if WRONG_misspelt_umeta // expect: DisplayNam | did you mean 'DisplayName' | @Easy
UENUM(ELevel, int, (), Easy UMETA(DisplayNam = "Story"));
#elif CORRECTED
UENUM(ELevel, int, (), Easy UMETA(DisplayName = "Story"));
#endif

#if WRONG_enumerator_specifier_on_enum // expect: ESlot | Hidden | does not apply | remove it
UENUM(ESlot, int, (Hidden), Head);
#elif CORRECTED
UENUM(ESlot, int, (), Head UMETA(Hidden));
#endif

#if WRONG_enum_specifier_on_enumerator // expect: North | Flags | does not apply | remove it
UENUM(ESide, int, (), North = 1 UMETA(Flags));
#elif CORRECTED
UENUM(ESide, int, (Flags), North = 1);
#endif

#if WRONG_umeta_first // expect: EColor | write one UMETA after the enumerator
UENUM(EColor, int, (), UMETA(Hidden), Green);
#elif CORRECTED
UENUM(EColor, int, (), Green UMETA(Hidden));
#endif

#if WRONG_umeta_twice // expect: ESize | write one UMETA after the enumerator
UENUM(ESize, int, (), Small UMETA(Hidden) UMETA(DisplayName = "S"));
#elif CORRECTED
UENUM(ESize, int, (), Small UMETA(Hidden, DisplayName = "S"));
#endif

#if WRONG_umeta_before_value // expect: EPhase | UMETA | before its comma
UENUM(EPhase, int, (), Dawn UMETA(Hidden) = 4);
#elif CORRECTED
UENUM(EPhase, int, (), Dawn = 4 UMETA(Hidden));
#endif

#if WRONG_no_comma_after_umeta // expect: EState | UMETA | before its comma
UENUM(EState, int, (), Idle UMETA(Hidden) Busy);
#elif CORRECTED
UENUM(EState, int, (), Idle UMETA(Hidden), Busy);
#endif

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

#if WRONG_too_long // expect: EHuge | at most 4096 items; split it
UENUM(EHuge, int, (), FOUR(FOUR(FOUR(FOUR(FOUR(FOUR(A)))))), Last);
#elif CORRECTED
UENUM(EHuge, int, (), A, Last);
#endif

#if WRONG_unreflected // expect: EPlain | declare it with UENUM
enum class EPlain { One };
auto PlainName = EnumToString(EPlain::One);
#elif CORRECTED
UENUM(EPlain, int, (), One);
auto PlainName = EnumToString(EPlain::One);
#endif

#if WRONG_unreflected_at_run_time // expect: ERaw | list its enumerators in UREFLECT_ENUM
enum class ERaw { One };
const UEnum* RawType = StaticEnum<ERaw>();
#elif CORRECTED
enum class ERaw { One };
UREFLECT_ENUM(ERaw, One);
const UEnum* RawType = StaticEnum<ERaw>();
#endif

#if WRONG_flag_helper_without_flags // expect: EMask | Flags
UENUM(EMask, int, (), Low = 1, High = 2);
bool bLow = EnumHasAnyFlags(EMask::Low, EMask::High);
#elif CORRECTED
UENUM(EMask, int, (Flags), Low = 1, High = 2);
bool bLow = EnumHasAnyFlags(EMask::Low, EMask::High);
#endif
