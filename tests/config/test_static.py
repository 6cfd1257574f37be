from config.server.static import without_comments


def test_comments_that_start_a_line_are_left_out_and_lines_keep_their_numbers():
    source = b'/** One\n * two */\nconst url = "ws://a/*b*/"; // Stays.\n  // Goes.\nrun(); /* Stays. */\n'
    assert without_comments(source) == b'\n\nconst url = "ws://a/*b*/"; // Stays.\n\nrun(); /* Stays. */\n'
