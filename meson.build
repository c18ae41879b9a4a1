project(
  'ureflect',
  'cpp',
  version: '0.1.0',
  license: 'BSL-1.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3'],
)

# Only Boost.Preprocessor's headers are used.
boost = dependency('boost', version: '>=1.74', include_type: 'system')

ureflect_dep = declare_dependency(
  include_directories: include_directories('include'),
  dependencies: [boost, dependency('threads')],
)
meson.override_dependency('ureflect', ureflect_dep)

if not meson.is_subproject()
  cpp = meson.get_compiler('cpp')
  # What the macros promise to be silent under.
  strict_warnings = cpp.get_supported_arguments(
    '-Wshadow',
    '-Wconversion',
    '-Wold-style-cast',
    '-Wsuggest-override',
    '-Wextra-semi',
  )
  # Only <ureflect/json.hpp> needs it.
  simdjson = dependency('simdjson', version: '>=3.0', include_type: 'system', required: get_option('tests'), disabler: true)
  # For the test suite `once`: programs that take long to compile, and whose library code other tests run with every
  # compiler and sanitizer.
  once = ['b_sanitize=none']
  subdir('examples')
  if get_option('tests')
    subdir('tests')
  endif
  if get_option('fuzzers')
    subdir('tests/fuzz')
  endif
endif
