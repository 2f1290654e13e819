topic: averages
title: Find the median
statement: |
  Write a function `median(values)` that returns the median of a list of numbers, without using the
  `statistics` module. With an even number of values, go halfway between the middle two.

  For example, `median([30, 130, 20])` is `30`, and `median([4, 1, 3, 2])` is `2.5`.

  The values may come in any order, and the list that is passed in must not change. An empty list
  has no median, so raise a `ValueError` for it.
hints:
  - What must be true of the values before the one in the middle means anything?
  - Write out the indexes of a list of five values, and of six. Where does `len(values) // 2` land in each?
  - One of `values.sort()` and `sorted(values)` changes the caller's list. Which?
starter: |
  def median(values):
      """Return the middle value, or the number halfway between the middle two."""
      ...
tests: |
  import pytest

  from middle import median


  def test_one_value():
      assert median([7]) == 7


  def test_an_odd_number_of_values():
      assert median([1, 2, 4, 8, 35]) == 4


  def test_two_values():
      assert median([10, 20]) == 15


  def test_an_even_number_of_values():
      assert median([1, 2, 4, 7, 11, 16]) == 5.5


  def test_values_out_of_order():
      assert median([9, -3, 40, 0, 2]) == 2


  def test_repeated_values_all_count():
      assert median([5, 1, 1, 9, 1]) == 1


  def test_an_outlier_does_not_move_it():
      assert median([20, 20, 30, 30, 30, 30, 30, 40, 130]) == 30


  def test_the_original_does_not_change():
      values = [4, 1, 3, 2]
      assert median(values) == 2.5
      assert values == [4, 1, 3, 2]


  def test_an_empty_list_has_no_median():
      with pytest.raises(ValueError):
          median([])
solution: |
  def median(values):
      """Return the middle value, or the number halfway between the middle two."""
      if not values:
          raise ValueError("an empty list has no median")
      ordered = sorted(values)
      middle = len(ordered) // 2
      if len(ordered) % 2 == 1:
          return ordered[middle]
      return (ordered[middle - 1] + ordered[middle]) / 2
