/** Answers an editor's questions by watching the compiler's own preprocessor, parser and checker at work. */
@NullMarked
package shale.frontend.glsl.editor;

import org.jspecify.annotations.NullMarked;
