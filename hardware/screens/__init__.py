"""The screens. Each turns keys into effects and draws the state; none holds a rule."""
