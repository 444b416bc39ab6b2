package shale.backend.ir3.select;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/**
 * Where each IR value is, as a row of <em>words</em>: one register for each component, or two for 64 bits. A byte is in
 * a half register, whose other bits mean nothing. A 1-bit boolean is 0 or 1.
 */
final class Values {
    private final Operand[] @Nullable [] words;
    private final Hoisting hoisting;
    private boolean inPreamble;

    Values(Shader shader, Hoisting hoisting) {
        words = new Operand[shader.valueCount()][];
        this.hoisting = hoisting;
    }

    static int wordsPerComponent(Value value) {
        return value.bitSize() == Long.SIZE ? 2 : 1;
    }

    static int wordCount(Value value) {
        return value.width() * wordsPerComponent(value);
    }

    /** The array must not be changed. What is undefined reads as zero. */
    Operand[] words(Value value) {
        if (value instanceof Constant || value instanceof Undefined) {
            int count = wordsPerComponent(value);
            int bits = Files.scalar(value.bitSize()).bits();
            Operand[] literals = new Operand[wordCount(value)];
            for (int i = 0; i < literals.length; i++) {
                long component = value instanceof Constant constant ? constant.bits(i / count) : 0;
                literals[i] = new shale.backend.common.mir.Constant(component >>> (i % count * Integer.SIZE), bits);
            }
            return literals;
        }
        return Objects.requireNonNull(words[value.id()]);
    }

    Operand of(Value scalar) {
        return words(scalar)[0];
    }

    Operand[] words(Intrinsic intrinsic, Role role) {
        return words(intrinsic.operand(role));
    }

    Operand of(Intrinsic intrinsic, Role role) {
        return of(intrinsic.operand(role));
    }

    boolean isDefined(Value value) {
        return words[value.id()] != null;
    }

    void define(Value value, Operand... row) {
        words[value.id()] = row;
    }

    void setInPreamble(boolean inPreamble) {
        this.inPreamble = inPreamble;
    }

    /** The operation that makes a value, if its operands can be read here. The preamble's cannot, once it has ended. */
    @Nullable
    Operation producer(Value value) {
        return value instanceof Operation operation && (inPreamble || !hoisting.isHoisted(value)) ? operation : null;
    }

    @Nullable
    Operation producer(Value value, Op op) {
        return value.is(op) ? producer(value) : null;
    }
}
