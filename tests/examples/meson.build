foreach name : ['dungeon', 'exact_answers', 'lookup']
  test(name, python, args: [files('test_examples.py'), examples[name]], suite: 'examples', timeout: 180)
endforeach
test('verify_solution', examples['verify_solution'], suite: 'examples')
