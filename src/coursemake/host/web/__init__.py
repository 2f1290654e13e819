"""The course site as a web app: the tutor, reviews, progress and the teacher's page."""
