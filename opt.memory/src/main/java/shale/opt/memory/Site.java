package shale.opt.memory;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.type.Access;
import shale.ir.core.analysis.Alignment;

/** The bytes that one load, store or atomic touches: some from an offset on, relative to a base. */
record Site(Intrinsic access, Base base, long offset, int bytes) {
    /** What the addresses of accesses at a known distance from each other have in common. */
    record Base(Space space, @Nullable Value resource, List<Sum.Term> terms) {}

    /** Null unless the instruction reaches memory by an address. */
    static @Nullable Site of(Instruction instruction) {
        if (!(instruction instanceof Intrinsic access) || !access.has(Role.ADDRESS)) {
            return null;
        }
        Sum address = new Sum(access.operand(Role.ADDRESS));
        Value resource = access.has(Role.RESOURCE) ? access.operand(Role.RESOURCE) : null;
        Value data = access.has(Role.DATA) ? access.operand(Role.DATA) : access;
        Base base = new Base(Objects.requireNonNull(access.space()), resource, address.terms());
        return new Site(access, base, address.constant(), data.width() * data.bitSize() / Byte.SIZE);
    }

    /** Whether a space is the application's writable memory, any part of which may be bound in several ways. */
    static boolean isExternal(@Nullable Space space) {
        return space == Space.STORAGE_BUFFER || space == Space.GLOBAL || space == Space.IMAGE;
    }

    /** What is loaded or stored. */
    Value data() {
        return writes() ? access.operand(Role.DATA) : access;
    }

    boolean writes() {
        return access.has(Role.DATA);
    }

    /** Whether it is a load or a store that need not happen exactly as written. */
    boolean isPlain() {
        return !access.op().has(Attribute.ATOMIC) && !has(Access.VOLATILE);
    }

    boolean has(int flag) {
        return (access.get(Attribute.ACCESS) & flag) != 0;
    }

    long end() {
        return offset + bytes;
    }

    boolean covers(Site other) {
        return offset <= other.offset && other.end() <= end() && base.equals(other.base);
    }

    boolean mayAlias(Site other) {
        if (base.equals(other.base)) {
            return offset < other.end() && other.offset < end();
        }
        if (base.space() == other.base.space() && base.resource() == other.base.resource()) {
            return !interleaves(other);
        }
        return mayShareMemory(other);
    }

    /** Whether the two may reach the same variable or buffer, at whatever offsets. */
    boolean mayShareMemory(Site other) {
        if (!isExternal(base.space()) || !isExternal(other.base.space())) {
            return base.space() == other.base.space();
        }
        Variable mine = base.resource() == null ? null : access.variable();
        Variable theirs = other.base.resource() == null ? null : other.access.variable();
        return mine == theirs
                || !((mine != null && has(Access.RESTRICT)) || (theirs != null && other.has(Access.RESTRICT)));
    }

    /** Whether alignment keeps the two apart, as it does different members of the elements of one array. */
    private boolean interleaves(Site other) {
        Alignment mine = Alignment.ofAccess(access);
        Alignment theirs = Alignment.ofAccess(other.access);
        int period = Math.min(mine.multiple(), theirs.multiple());
        int gap = (theirs.offset() - mine.offset()) & (period - 1);
        return gap >= bytes && period - gap >= other.bytes;
    }
}
