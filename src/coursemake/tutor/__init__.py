"""The tutor: dialogue, the learner record and the review schedule."""
