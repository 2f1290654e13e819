"""Quizzes and cards, made from a lesson's verified claims."""
