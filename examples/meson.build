examples = {}
foreach name : ['quickstart']
  examples += {name: executable(name, name + '.cpp', dependencies: ureflect_dep, cpp_args: strict_warnings)}
endforeach
