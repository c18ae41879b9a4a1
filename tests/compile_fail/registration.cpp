// Misuses of UREFLECT_STRUCT, UREFLECT_ENUM and UREFLECT_IMPLEMENT.
#include <ureflect/ureflect.hpp>

using namespace ureflect;

namespace geo {
struct Point {
    int X;
};
struct Size {
    int Width;
};
struct Circle {
    int Radius;
};
struct Line {
    int Length;
};
enum class Axis { Across };
enum class Turn { Left };
struct FMap {
    GENERATED_USTRUCT_BODY(FMap)
};
} // namespace geo

#if WRONG_struct_in_namespace // expect: UREFLECT_STRUCT(Point) goes at global scope; move it out
namespace geo {
UREFLECT_STRUCT(Point, X);
}
#elif CORRECTED
UREFLECT_STRUCT(geo::Point, X);
#endif

#if WRONG_enum_in_namespace // expect: UREFLECT_ENUM(Axis) goes at global scope; move it out
namespace geo {
UREFLECT_ENUM(Axis, Across);
}
#elif CORRECTED
UREFLECT_ENUM(geo::Axis, Across);
#endif

#if WRONG_implement_in_namespace // expect: UREFLECT_IMPLEMENT(FMap) goes at global scope; move it out
namespace geo {
UREFLECT_IMPLEMENT(FMap);
}
#elif CORRECTED
UREFLECT_IMPLEMENT(geo::FMap);
#endif

#if WRONG_implement_unreflected // expect: Line | is not reflected | UREFLECT_STRUCT
UREFLECT_IMPLEMENT(geo::Line);
#elif CORRECTED
UREFLECT_STRUCT(geo::Line, Length);
UREFLECT_IMPLEMENT(geo::Line);
#endif

#if WRONG_misspelt_member // expect: Widht | Size
UREFLECT_STRUCT(geo::Size, Widht);
#elif CORRECTED
UREFLECT_STRUCT(geo::Size, Width);
#endif

#if WRONG_misspelt_enumerator // expect: Lfet | Turn
UREFLECT_ENUM(geo::Turn, Lfet);
#elif CORRECTED
UREFLECT_ENUM(geo::Turn, Left);
#endif

#if WRONG_member_twice // expect: Radius | twice
UREFLECT_STRUCT(geo::Circle, Radius, Radius);
#elif CORRECTED
UREFLECT_STRUCT(geo::Circle, Radius);
#endif

#if WRONG_private_member // expect: Balance | private
class Account {
    int Balance;
};
UREFLECT_STRUCT(Account, Balance);
#elif CORRECTED
struct Account {
    int Balance;
};
UREFLECT_STRUCT(Account, Balance);
#endif

#if WRONG_misplaced_specifier // expect: Hours | Exec | does not apply | remove it
struct Clock {
    int Hours;
};
UREFLECT_STRUCT(Clock, (Hours, Exec));
#elif CORRECTED
struct Clock {
    int Hours;
};
UREFLECT_STRUCT(Clock, (Hours, SaveGame));
#endif
