package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shale.frontend.glsl.builtin.ImplementationLimits;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;

/** Checks the {@code xfb_} qualifiers. Shale captures nothing, but a shader that misplaces its captures is still wrong. */
final class TransformFeedback {
    private record Capture(int buffer, long start, long end, int alignment, long position) {}

    private final Checker checker;
    private final List<Capture> captures = new ArrayList<>();
    private final Map<Integer, Qualifiers> buffers = new HashMap<>();
    private int defaultBuffer;

    TransformFeedback(Checker checker) {
        this.checker = checker;
    }

    void declareDefault(Qualifiers qualifiers, long position) {
        defaultBuffer = noteBuffer(qualifiers, position);
    }

    /** Checks an output variable or block. */
    void declare(GlslVariable output) {
        StructType block = output.block();
        if (block == null && !output.qualifiers().hasAny(Qualifier.FEEDBACK)) {
            return;
        }
        int buffer = noteBuffer(output.qualifiers(), output.position());
        long next = output.qualifiers().value(Qualifier.XFB_OFFSET, -1);
        if (next >= 0 && next % alignment(output.type()) != 0) {
            reportMisaligned(output);
        }
        for (Declaration part : block == null ? List.<Declaration>of(output) : block.members()) {
            if (part.qualifiers().value(Qualifier.XFB_BUFFER, buffer) != buffer) {
                checker.log().error(part.position(), "a member's 'xfb_buffer' must be that of its block");
            }
            noteStride(part.qualifiers(), buffer, part.position());
            long start = part.qualifiers()
                    .value(
                            Qualifier.XFB_OFFSET,
                            next < 0 ? -1 : (int) MemoryLayout.roundUp(next, alignment(part.type())));
            if (start >= 0) {
                long end = capture(part, buffer, start);
                next = output.has(Qualifier.XFB_OFFSET) ? end : -1;
            }
        }
    }

    private int noteBuffer(Qualifiers qualifiers, long position) {
        int buffer = qualifiers.value(Qualifier.XFB_BUFFER, defaultBuffer);
        if (buffer >= ImplementationLimits.FEEDBACK_BUFFERS) {
            checker.log().error(position, "'xfb_buffer' must be below " + ImplementationLimits.FEEDBACK_BUFFERS);
        }
        noteStride(qualifiers, buffer, position);
        return buffer;
    }

    private void noteStride(Qualifiers qualifiers, int buffer, long position) {
        if (qualifiers.has(Qualifier.XFB_STRIDE)) {
            int stride = qualifiers.value(Qualifier.XFB_STRIDE, 0);
            checker.qualifiers()
                    .setAgreeing(
                            buffers.computeIfAbsent(buffer, unused -> new Qualifiers()),
                            Qualifier.XFB_STRIDE,
                            stride,
                            position);
            if (stride % Float.BYTES != 0 || stride > ImplementationLimits.FEEDBACK_COMPONENTS * Float.BYTES) {
                checker.log()
                        .error(
                                position,
                                "'xfb_stride' must be a multiple of 4, up to "
                                        + ImplementationLimits.FEEDBACK_COMPONENTS * Float.BYTES);
            }
            captures.forEach(this::checkFits);
        }
    }

    private long capture(Declaration part, int buffer, long start) {
        if (start % alignment(part.type()) != 0 || part.type().isUnsized()) {
            reportMisaligned(part);
        }
        Capture capture = new Capture(
                buffer,
                start,
                start + MemoryLayout.SCALAR.place(part, false).size(),
                alignment(part.type()),
                part.position());
        if (captures.stream()
                .anyMatch(other -> other.buffer == buffer && other.start < capture.end && start < other.end)) {
            checker.log().error(part.position(), "the capture of '" + part.name() + "' overlaps another");
        }
        captures.add(capture);
        checkFits(capture);
        return capture.end;
    }

    private void reportMisaligned(Declaration part) {
        checker.log()
                .error(
                        part.position(),
                        "'xfb_offset' needs a sized type, and must be a multiple of " + alignment(part.type()));
    }

    private void checkFits(Capture capture) {
        int most = ImplementationLimits.FEEDBACK_COMPONENTS * Float.BYTES;
        int stride = buffers.getOrDefault(capture.buffer, new Qualifiers()).value(Qualifier.XFB_STRIDE, most);
        if (capture.end > stride || stride % capture.alignment != 0) {
            checker.log().error(capture.position, "this capture does not fit a stride of " + stride + " bytes");
        }
    }

    private static int alignment(GlslType type) {
        return type.contains(Content.WIDE) ? Double.BYTES : Float.BYTES;
    }
}
