examples = {}
foreach name : ['quickstart', 'objects']
  examples += {name: executable(name, name + '.cpp', dependencies: ureflect_dep, cpp_args: strict_warnings)}
endforeach
