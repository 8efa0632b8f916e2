add_one_file_example(ball)
