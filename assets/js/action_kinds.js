// The action types that the browser treats specially. tests/components/framework/test_actions.py
// checks each set against the action registry.

/** Are stored until the server answers, and shown as pending. */
export const SUBMISSION_TYPES = new Set([
  "submit_attempt",
  "submit_depth",
  "submit_entry",
  "submit_form",
]);

/** Change what a student would submit. */
export const EDIT_TYPES = new Set([
  "add_cutoff",
  "choose_answer",
  "move_cutoff",
  "redo_edit",
  "remove_cutoff",
  "reset_cutoffs",
  "restore_entry",
  "restore_layout",
  "set_depth",
  "set_reasoning",
  "switch_cutoff_log",
  "undo_edit",
]);

/** Create, destroy or spend something, so a double click must send them once. */
export const NON_REPEATABLE_TYPES = new Set([
  ...SUBMISSION_TYPES,
  "check_validation",
  "create_assignment",
  "create_classroom",
  "delete_assignment",
  "delete_classroom",
  "delete_field",
  "reissue_code",
  "remove_cutoff",
  "remove_file",
  "remove_filter",
  "remove_student",
  "remove_unused_enrolments",
]);
