"""Operate the classroom pages in a browser."""

from tests.helpers.browser import click_button


def create_classroom(instructor):
    """Submit the form that `instructor` is showing, and return the new classroom's code."""
    instructor.get_by_role("button", name="Create the class").click()
    return instructor.get_by_test_id("class-code").inner_text().replace(" ", "")


def confirm_phase_change(instructor, button_name):
    click_button(instructor, button_name)
    click_button(instructor, "Yes, go on")


def join_classroom(page, class_code, student_name):
    """Complete the form at /join, which `page` must be showing, and return `page`."""
    page.get_by_label("Class code").fill(class_code.lower())
    page.keyboard.press("Enter")
    page.get_by_label("Your name").fill(student_name)
    click_button(page, "Join")
    return page


def submit_entry(student, reasoning):
    """Submit the student's current cutoffs, and return the receipt."""
    student.get_by_label("Your reasoning").fill(reasoning)
    click_button(student, "Submit")
    return student.get_by_test_id("receipt").inner_text()
