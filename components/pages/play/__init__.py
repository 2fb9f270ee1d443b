"""The Play page: place cutoffs, then score them against CART on the validation well."""
