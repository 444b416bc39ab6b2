package shale.opt.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Swizzle;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Target;
import shale.ir.core.analysis.Alignment;

/** Cuts a group of loads, or of stores, into runs that one access can do, and emits those. */
final class Merger {
    private static final int WORD = 4;
    private static final int VECTOR_BYTES = 16;
    private static final int MAX_BYTES = WORD * Value.MAX_WIDTH;

    private final Builder builder;
    private final int maxBytes;
    private final int maxUniformBytes;
    private final int enoughAlignment;
    private final boolean robust;

    /**
     * The bytes of an access that matter.
     *
     * @param order its place in the group, which is in program order
     */
    private record Piece(Site site, int order, long start, long end) {}

    /** The bytes of a merged access: whole words, or half of one. */
    private record Span(long start, int bytes) {
        int bitSize() {
            return Math.min(bytes, WORD) * Byte.SIZE;
        }
    }

    Merger(Shader shader, PassContext context) {
        builder = new Builder(shader);
        Target target = context.target();
        maxBytes = Math.min(VECTOR_BYTES, target.limit(Target.ACCESS_BYTES, VECTOR_BYTES));
        maxUniformBytes = Math.min(MAX_BYTES, target.limit(Target.UNIFORM_ACCESS_BYTES, maxBytes));
        enoughAlignment = Math.max(WORD, target.limit(Target.ACCESS_ALIGNMENT, VECTOR_BYTES));
        robust = context.state().robustAccess();
    }

    /** Whether an access is of words, or of one smaller scalar. */
    static boolean takes(Site site) {
        return site.isPlain()
                && (site.data().bitSize() == 32
                        || (site.bytes() < WORD && site.data().width() == 1));
    }

    void merge(List<Site> group) {
        List<Piece> pieces = new ArrayList<>(group.size());
        for (Site site : group) {
            int used = site.writes() ? -1 : usedComponents(site.access());
            int size = site.data().bitSize() / Byte.SIZE;
            if (used != 0) {
                long end = site.offset() + (long) size * (Integer.SIZE - Integer.numberOfLeadingZeros(used));
                long start = site.offset() + (long) size * Integer.numberOfTrailingZeros(used);
                pieces.add(new Piece(site, pieces.size(), start, Math.min(end, site.end())));
            }
        }
        pieces.sort(Comparator.comparingLong(Piece::start));
        for (int first = 0; first < pieces.size(); ) {
            first += mergeRun(pieces.subList(first, pieces.size()));
        }
    }

    private static int usedComponents(Intrinsic load) {
        int used = 0;
        for (Use use = load.firstUse(); use != null; use = use.next()) {
            if (!(use.user() instanceof Swizzle swizzle)) {
                return -1;
            }
            for (int i = 0; i < swizzle.width(); i++) {
                used |= 1 << swizzle.component(i);
            }
        }
        return used;
    }

    /** Merges the longest run that starts with the first piece, and returns its length. */
    private int mergeRun(List<Piece> pieces) {
        Piece first = pieces.get(0);
        Site site = first.site();
        // Where a buffer ends within a merged access, the part that is in bounds might be lost too.
        int candidates = robust && site.base().space().isBuffer() ? 1 : pieces.size();
        int limit = isUniform(site) ? maxUniformBytes : maxBytes;
        Span best = null;
        int length = 1;
        long end = first.start();
        for (int i = 0; i < candidates && continues(first, end, pieces.get(i), limit); i++) {
            end = Math.max(end, pieces.get(i).end());
            Span span = span(pieces.subList(0, i + 1), (int) (end - first.start()));
            if (span != null) {
                best = span;
                length = i + 1;
            }
        }
        if (best != null && (length > 1 || best.bytes() < site.bytes())) {
            if (site.writes()) {
                store(pieces.subList(0, length), best);
            } else {
                load(pieces.subList(0, length), best);
            }
        }
        return length;
    }

    private static boolean isUniform(Site site) {
        return site.base().terms().isEmpty()
                && site.base().space().isReadOnly()
                && (!(site.base().resource() instanceof Intrinsic resource)
                        || resource.get(Attribute.NON_UNIFORM) == 0);
    }

    /** Loads may overlap and leave holes. Stores may do neither. */
    private static boolean continues(Piece first, long end, Piece next, int limit) {
        int bitSize = next.site().data().bitSize();
        if (next.end() - first.start() > limit || (next.start() - first.start()) * Byte.SIZE % bitSize != 0) {
            return false;
        }
        return !next.site().writes()
                || (next.start() == end && bitSize == first.site().data().bitSize());
    }

    /** The access that does a run of some bytes, or null if the target has none. */
    private @Nullable Span span(List<Piece> run, int bytes) {
        long start = run.get(0).start();
        int rounded = Integer.highestOneBit(bytes - 1) * 2;
        Span span = new Span(start, bytes);
        if (bytes > VECTOR_BYTES && bytes != rounded) {
            // No vector is this wide. The next wider one must not reach outside the variable.
            Site site = run.get(0).site();
            long extent = site.access().get(Attribute.EXTENT);
            long limit =
                    site.base().space() == Space.CONSTANT ? builder.shader().constantData().length : extent;
            span = new Span(Math.min(start, (limit & -WORD) - rounded), rounded);
            if (span.start() < 0 || start + bytes > span.start() + rounded) {
                return null;
            }
        }
        boolean aligned = alignment(run, span.start()).bytes() >= Math.min(enoughAlignment, rounded);
        return (bytes % WORD == 0 || bytes == WORD / 2) && aligned ? span : null;
    }

    /** The best that any access of a run says about an offset. */
    private static Alignment alignment(List<Piece> run, long offset) {
        Alignment best = Alignment.NONE;
        for (Piece piece : run) {
            Alignment own = Alignment.ofAccess(piece.site().access());
            if (own.multiple() > best.multiple()) {
                best = own.plus(offset - piece.site().offset());
            }
        }
        return best;
    }

    private void load(List<Piece> run, Span span) {
        Site earliest =
                Collections.min(run, Comparator.comparingInt(Piece::order)).site();
        Value merged = builder.emit(draft(earliest, run, span), span.bitSize(), Math.max(1, span.bytes() / WORD));
        for (Piece piece : run) {
            Intrinsic load = piece.site().access();
            if (load.width() > 1 && merged.width() > 1 && usedComponents(load) != -1) {
                int distance = (int) (piece.site().offset() - span.start()) / WORD;
                load.uses().forEach(use -> ((Swizzle) use.user()).rebase(merged, distance));
                load.remove();
                continue;
            }
            int size = load.bitSize() / Byte.SIZE;
            builder.before(load);
            Value[] scalars = new Value[load.width()];
            for (int i = 0; i < scalars.length; i++) {
                long offset = piece.site().offset() + (long) i * size;
                scalars[i] = offset < piece.start() || offset >= piece.end()
                        ? load.shader().undefined(load.bitSize(), 1)
                        : extract(merged, (int) (offset - span.start()), size);
            }
            load.replaceWith(builder.vector(scalars));
        }
    }

    private Value extract(Value words, int offset, int size) {
        Value word = builder.component(words, offset / WORD);
        if (size > 1) {
            return builder.bitcast(new Value[] {word}, size * Byte.SIZE)[offset % WORD / size];
        }
        int shift = offset % WORD * Byte.SIZE;
        return builder.op(Op.U2U, Byte.SIZE, shift == 0 ? word : builder.op(Op.USHR, word, builder.int32(shift)));
    }

    private void store(List<Piece> run, Span span) {
        Site latest =
                Collections.max(run, Comparator.comparingInt(Piece::order)).site();
        Intrinsic.Draft draft = draft(latest, run, span);
        List<Value> scalars = new ArrayList<>();
        for (Piece piece : run) {
            Collections.addAll(scalars, builder.components(piece.site().data()));
        }
        Value[] units = builder.bitcast(scalars.toArray(new Value[0]), span.bitSize());
        builder.emit(draft.with(Role.DATA, builder.vector(units)));
        run.forEach(piece -> piece.site().access().remove());
    }

    /** Moves the builder to an access of a run, and starts the merged one from it. */
    private Intrinsic.Draft draft(Site anchor, List<Piece> run, Span span) {
        Intrinsic access = anchor.access();
        builder.before(access);
        Alignment alignment = alignment(run, span.start());
        int extent = access.get(Attribute.EXTENT);
        for (Piece piece : run) {
            int own = piece.site().access().get(Attribute.EXTENT);
            extent = extent == 0 || own == 0 ? 0 : Math.max(extent, own);
        }
        return access.draft()
                .with(Role.ADDRESS, displaced(access.operand(Role.ADDRESS), span.start() - anchor.offset()))
                .with(Attribute.ALIGN_MUL, alignment.multiple())
                .with(Attribute.ALIGN_OFFSET, alignment.offset())
                .with(Attribute.EXTENT, extent);
    }

    private Value displaced(Value address, long distance) {
        if (distance == 0) {
            return address;
        }
        if (address instanceof Constant known) {
            return builder.integerLike(address, known.bits() + distance);
        }
        if (address instanceof Operation sum && sum.is(Op.IADD) && sum.operand(1) instanceof Constant known) {
            return displaced(sum.operand(0), known.signed(0) + distance);
        }
        return builder.op(Op.IADD, address, builder.integerLike(address, distance));
    }
}
