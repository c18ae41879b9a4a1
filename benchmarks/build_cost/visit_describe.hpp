#pragma once

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>

#include "../weigh.hpp"

template <class T>
double Visit(const T& Object) {
    using namespace boost::describe;
    double Sum = 0;
    boost::mp11::mp_for_each<describe_members<T, mod_public>>(
        [&](auto Property) { Sum += Property.name[0] + Weigh(Object.*Property.pointer); });
    boost::mp11::mp_for_each<describe_members<T, mod_public | mod_function>>(
        [&](auto Function) { Sum += Function.name[0]; });
    return Sum;
}
