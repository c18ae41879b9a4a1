fuzz_dep = declare_dependency(
  compile_args: '-DDOCTEST_CONFIG_DISABLE',
  include_directories: include_directories('..'),
  dependencies: [ureflect_dep, dependency('doctest', include_type: 'system'), simdjson],
)

executable('fuzz_seeds', 'seeds.cpp', dependencies: fuzz_dep, override_options: ['optimization=0', 'b_sanitize=none'])
foreach name : ['binary', 'import_text', 'ini', 'json']
  executable('fuzz_' + name, name + '.cpp', dependencies: fuzz_dep, cpp_args: '-fsanitize=fuzzer', link_args: '-fsanitize=fuzzer')
endforeach
