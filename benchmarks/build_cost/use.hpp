#pragma once

/// Finds a type by name, sets its int property to 7, and calls its method with (1, 2.f).
/// Returns whether the object and the result are what direct calls would give.
bool UseByName(const char* TypeName, const char* PropertyName, const char* MethodName);

template <class T>
bool IsAsExpected(T& Object, int Result) {
    return Object.Level == 7 && Result == Object.Attack(1, 2.f);
}
