"""write_calls.py reads arrays of objects and function pointers as one parameter each."""

import unittest

from pycparser import CParser

from write_calls import argument, changes_objects, read_parameters


def parameters(text):
    return read_parameters(CParser().parse(f"typedef int vrc_walker; void f({text});").ext[-1])


class Parameters(unittest.TestCase):
    def test_an_array_of_objects_is_an_input_whose_objects_may_change(self):
        (walkers,) = parameters("vrc_walker *const *walkers")
        statements, _ = argument("vrc_walker_step_all", walkers)
        self.assertIn("{args.walker}", statements[0])
        self.assertTrue(changes_objects([walkers]))
        self.assertFalse(changes_objects(parameters("const vrc_walker *const *walkers")))

    def test_a_pointer_to_a_writable_pointer_is_an_output(self):
        self.assertTrue(parameters("vrc_walker **out")[0].is_output)

    def test_a_function_pointer_may_take_a_function_pointer(self):
        found = parameters("void (*run)(void (*task)(void *context, int index), int count), void *user")
        self.assertEqual([(p.type, p.name) for p in found], [("callback", "run"), ("void", "user")])


if __name__ == "__main__":
    unittest.main()
