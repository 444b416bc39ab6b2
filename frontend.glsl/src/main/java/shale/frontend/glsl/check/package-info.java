/**
 * The rules of the language. The parser calls in with each construct and gets its typed tree back. A construct that
 * breaks a rule is reported once and gets the error type, which all rules accept.
 */
@NullMarked
package shale.frontend.glsl.check;

import org.jspecify.annotations.NullMarked;
