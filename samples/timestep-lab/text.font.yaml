size: 16
output_format: distance_field
