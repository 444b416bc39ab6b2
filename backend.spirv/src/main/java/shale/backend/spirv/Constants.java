package shale.backend.spirv;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Spv;

/** Declares each scalar and vector type, and each constant of one, once. */
final class Constants {
    private final Module module;
    private final int[] vectors = new int[BaseType.values().length * 8 * 4];
    private final Map<Key, Integer> declared = new HashMap<>();

    /** An instruction among the globals, without its result. */
    private record Key(Spv opcode, int type, int[] operands) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && opcode == key.opcode
                    && type == key.type
                    && Arrays.equals(operands, key.operands);
        }

        @Override
        public int hashCode() {
            return (opcode.ordinal() * 31 + type) * 31 + Arrays.hashCode(operands);
        }
    }

    Constants(Module module) {
        this.module = module;
    }

    /** A type that is computed with. */
    int type(BaseType base, int bitSize, int width) {
        requireArithmetic(base, bitSize);
        return storedType(base, bitSize, width);
    }

    void requireArithmetic(BaseType base, int bitSize) {
        if (bitSize == 8 || bitSize == 16) {
            module.require(
                    base == BaseType.FLOAT ? Capability.Float16 : bitSize == 8 ? Capability.Int8 : Capability.Int16);
        }
    }

    /** A type that is only loaded, stored or converted, which for small ones needs less of the device. */
    int storedType(BaseType base, int bitSize, int width) {
        if (width > 4) {
            throw new Unsupported("a vector of " + width + " components");
        }
        int slot = (base.ordinal() * 8 + Integer.numberOfTrailingZeros(bitSize)) * 4 + width - 1;
        if (vectors[slot] == 0) {
            vectors[slot] = width > 1
                    ? declareType(Spv.TypeVector, storedType(base, bitSize, 1), width)
                    : scalarType(base, bitSize);
        }
        return vectors[slot];
    }

    private int scalarType(BaseType base, int bitSize) {
        if (bitSize == 64) {
            module.require(base == BaseType.FLOAT ? Capability.Float64 : Capability.Int64);
        }
        return switch (base) {
            case BOOL -> declareType(Spv.TypeBool);
            case FLOAT -> declareType(Spv.TypeFloat, bitSize);
            case INT, UINT -> declareType(Spv.TypeInt, bitSize, base == BaseType.INT ? 1 : 0);
        };
    }

    /** A type that is the same as any other with its operands. */
    int declareType(Spv opcode, int... operands) {
        return declare(opcode, 0, operands);
    }

    /** A constant, or a type if {@code type} is 0. */
    int declare(Spv opcode, int type, int... operands) {
        return declared.computeIfAbsent(new Key(opcode, type, operands), unseen -> {
            if (type != 0) {
                return module.define(module.globals, opcode, type, operands);
            }
            int[] words = new int[operands.length + 1];
            words[0] = module.newId();
            System.arraycopy(operands, 0, words, 1, operands.length);
            module.globals.add(opcode, words);
            return words[0];
        });
    }

    int uint(int value) {
        return of(BaseType.UINT, 32, value);
    }

    int of(BaseType base, int bitSize, long... components) {
        int type = type(base, bitSize, components.length);
        if (components.length > 1) {
            int[] parts = new int[components.length];
            Arrays.setAll(parts, i -> of(base, bitSize, components[i]));
            return declare(Spv.ConstantComposite, type, parts);
        }
        if (base == BaseType.BOOL) {
            return declare(components[0] == 0 ? Spv.ConstantFalse : Spv.ConstantTrue, type);
        }
        return declare(Spv.Constant, type, literal(base, bitSize, components[0]));
    }

    static int[] literal(BaseType base, int bitSize, long bits) {
        if (bitSize == 64) {
            return new int[] {(int) bits, (int) (bits >>> 32)};
        }
        return new int[] {(int) (base == BaseType.INT ? Bits.signed(bits, bitSize) : bits)};
    }
}
