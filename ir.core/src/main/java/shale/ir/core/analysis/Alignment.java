package shale.ir.core.analysis;

import java.util.Objects;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Type;

/** What is known of an address or an offset: modulo {@code multiple}, a power of two, it is {@code offset}. */
public record Alignment(int multiple, int offset) {
    public static final Alignment NONE = new Alignment(1, 0);

    /** The alignment of the offset 0. */
    public static final Alignment ZERO = new Alignment(1 << 30, 0);

    private static final int DEPTH = 6;

    /** Whether two numbers are a promise of alignment, or both zero. */
    public static boolean isValid(int multiple, int offset) {
        return multiple == 0 ? offset == 0 : Integer.bitCount(multiple) == 1 && offset >= 0 && offset < multiple;
    }

    /** What an access by address promises. */
    public static Alignment ofAccess(Intrinsic access) {
        int multiple = access.get(Attribute.ALIGN_MUL);
        return multiple == 0 ? NONE : new Alignment(multiple, access.get(Attribute.ALIGN_OFFSET));
    }

    /** Of the offset in its buffer that a deref names, or of its global address. It needs a space with a layout. */
    public static Alignment of(Deref deref) {
        Deref parent = deref.parent();
        if (deref.link() instanceof Deref.Cast cast) {
            Alignment inherited = parent == null ? ofInteger(deref.operand(0)) : of(parent);
            return cast.alignMultiple() > inherited.multiple
                    ? new Alignment(cast.alignMultiple(), cast.alignOffset())
                    : inherited;
        }
        if (parent == null) {
            return ZERO;
        }
        if (deref.link() instanceof Deref.Member member) {
            return of(parent)
                    .plus(((Type.Struct) parent.type())
                            .members()
                            .get(member.index())
                            .offset());
        }
        return of(parent).plus(ofInteger(deref.index()).times(ZERO.plus(stride(deref))));
    }

    /** The bytes by which one more in the index of an element or a step moves it. */
    public static int stride(Deref indexed) {
        Deref parent = Objects.requireNonNull(indexed.parent());
        if (indexed.link() instanceof Deref.Step) {
            return parent.link() instanceof Deref.Cast cast ? cast.pointerStride() : stride(parent);
        }
        return stride(parent.type());
    }

    /** The bytes between the elements, columns or components of a type with a layout. */
    public static int stride(Type type) {
        if (type instanceof Type.Matrix matrix) {
            return matrix.rowMajor() ? matrix.bitSize() / Byte.SIZE : matrix.stride();
        }
        if (type instanceof Type.Vector vector) {
            return vector.stride() == 0 ? vector.bitSize() / Byte.SIZE : vector.stride();
        }
        return ((Type.Array) type).stride();
    }

    /** Of a scalar integer, from the operations that make it. */
    public static Alignment ofInteger(Value value) {
        return ofInteger(value, DEPTH);
    }

    private static Alignment ofInteger(Value value, int depth) {
        Alignment known = NONE;
        if (value instanceof Constant constant && value.width() == 1) {
            known = ZERO.plus(constant.bits());
        } else if (depth > 0 && value instanceof Operation operation && operation.opcode() instanceof Op op) {
            known = ofOperation(op, operation, depth - 1);
        }
        return value.bitSize() < Integer.SIZE ? known.atMost(1 << value.bitSize()) : known;
    }

    private static Alignment ofOperation(Op op, Operation operation, int depth) {
        return switch (op) {
            case I2I, U2U, PACK_64_2X32_SPLIT, UNPACK_64_2X32_SPLIT_X -> ofInteger(operation.operand(0), depth);
            case IADD -> ofInteger(operation.operand(0), depth).plus(ofInteger(operation.operand(1), depth));
            case IMUL, AMUL -> ofInteger(operation.operand(0), depth).times(ofInteger(operation.operand(1), depth));
            case ISHL -> {
                Alignment shifted = ofInteger(operation.operand(0), depth);
                yield operation.operand(1) instanceof Constant count && count.width() == 1
                        ? shifted.times(ZERO.plus(1L << (count.bits() & (operation.bitSize() - 1))))
                        : new Alignment(shifted.bytes(), 0);
            }
            case IAND ->
                new Alignment(
                        Math.max(
                                ofInteger(operation.operand(0), depth).bytes(),
                                ofInteger(operation.operand(1), depth).bytes()),
                        0);
            default -> NONE;
        };
    }

    /** The largest power of two that is sure to divide it. */
    public int bytes() {
        return offset == 0 ? multiple : Integer.lowestOneBit(offset);
    }

    public Alignment plus(long distance) {
        return new Alignment(multiple, (int) (offset + distance) & (multiple - 1));
    }

    public Alignment plus(Alignment other) {
        return atMost(other.multiple).plus(other.offset);
    }

    public Alignment times(Alignment other) {
        long modulus = Math.min((long) multiple * other.bytes(), (long) other.multiple * bytes());
        return ZERO.atMost((int) Math.min(modulus, ZERO.multiple)).plus((long) offset * other.offset);
    }

    private Alignment atMost(int limit) {
        return limit >= multiple ? this : new Alignment(limit, offset & (limit - 1));
    }
}
