topic: recursion
title: Flatten nested lists
statement: |
  Write a function `flatten(items)`. It takes a list whose items may themselves be lists, nested to
  any depth, and returns one flat list of all the other items, in the order in which they are written.

  For example, `flatten([1, [2, [3, 4]], 5])` returns `[1, 2, 3, 4, 5]`.

  Only lists are opened: a string or a tuple is one item. The list that is passed in must not change.
hints:
  - "`isinstance(item, list)` tells you which items need more work. What should happen to the others?"
  - Suppose that `flatten` already works for each inner list. How would you use its answer?
  - Compare what `append` and `extend` do when you give them a list.
starter: |
  def flatten(items):
      """Return a flat list of everything in items, however deeply it is nested."""
      ...
tests: |
  from nested import flatten


  def test_a_flat_list_keeps_its_items():
      assert flatten([3, 1, 2]) == [3, 1, 2]


  def test_an_empty_list():
      assert flatten([]) == []


  def test_one_level_of_nesting():
      assert flatten([[1, 2], 3, [4]]) == [1, 2, 3, 4]


  def test_several_levels():
      assert flatten([1, [2, [3, [4]], 5], 6]) == [1, 2, 3, 4, 5, 6]


  def test_empty_inner_lists_leave_nothing():
      assert flatten([[], [[], [7]], []]) == [7]


  def test_zero_none_and_repeats_are_kept():
      assert flatten([0, [None, [0]]]) == [0, None, 0]


  def test_strings_and_tuples_stay_whole():
      assert flatten(["ab", [(1, 2), ["cd"]]]) == ["ab", (1, 2), "cd"]


  def test_fifty_levels():
      items = ["core"]
      for _ in range(50):
          items = [items]
      assert flatten(items) == ["core"]


  def test_the_original_does_not_change():
      items = [1, [2, [3]]]
      assert flatten(items) == [1, 2, 3]
      assert items == [1, [2, [3]]]
solution: |
  def flatten(items):
      """Return a flat list of everything in items, however deeply it is nested."""
      flat = []
      for item in items:
          if isinstance(item, list):
              flat.extend(flatten(item))
          else:
              flat.append(item)
      return flat
