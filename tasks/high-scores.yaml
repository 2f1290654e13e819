topic: lists
title: Mend the high-score table
statement: |
  A game keeps its best scores in a list, highest first. `with_score(table, score, size)` should
  return a new table that includes the score, is still highest first, and has at most `size` entries.
  The game shows the old table beside the new one, so the old one must not change.

  For example, `with_score([90, 70, 40], 80, 3)` should return `[90, 80, 70]`.

  The function below has three mistakes. Predict what it does with that example, run it, and then
  mend it.
hints:
  - After `scores = table`, how many lists are there?
  - What does the method `sort` return?
  - How many items does the slice `[:2]` hold?
starter: |
  def with_score(table, score, size):
      """Return a new table of the best scores, highest first."""
      scores = table
      scores.append(score)
      scores = scores.sort(reverse=True)
      return scores[: size - 1]
tests: |
  from scores import with_score


  def test_a_score_goes_into_its_place():
      assert with_score([90, 70], 80, 5) == [90, 80, 70]


  def test_the_first_score():
      assert with_score([], 10, 3) == [10]


  def test_a_full_table_loses_its_lowest():
      assert with_score([90, 70, 40], 95, 3) == [95, 90, 70]


  def test_a_low_score_stays_out_of_a_full_table():
      assert with_score([90, 70, 40], 5, 3) == [90, 70, 40]


  def test_equal_scores_both_count():
      assert with_score([90, 70], 90, 3) == [90, 90, 70]


  def test_a_table_with_one_place():
      assert with_score([50], 60, 1) == [60]


  def test_the_old_table_does_not_change():
      old = [90, 70, 40]
      with_score(old, 80, 3)
      assert old == [90, 70, 40]


  def test_the_result_is_always_a_new_list():
      old = [90, 70, 40]
      new = with_score(old, 5, 3)
      new.append(0)
      assert old == [90, 70, 40]
solution: |
  def with_score(table, score, size):
      """Return a new table of the best scores, highest first."""
      scores = table.copy()
      scores.append(score)
      scores.sort(reverse=True)
      return scores[:size]
