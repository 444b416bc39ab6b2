package shale.backend.llvm;

import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.layout.Arguments;
import shale.isa.gcn.layout.DescriptorLayout;

/** Reads the arguments, and the descriptors that they point to. LLVM loops over a descriptor that is not uniform. */
final class Descriptors {
    private static final int BUFFER_WORDS = 4;
    private static final int IMAGE_WORDS = 8;

    private final Body body;
    private final Terms terms;
    private final Chip chip;
    private final List<Argument> arguments;
    private final DescriptorLayout layout;

    Descriptors(Body body, Terms terms, Chip chip, List<Argument> arguments, DescriptorLayout layout) {
        this.body = body;
        this.terms = terms;
        this.chip = chip;
        this.arguments = arguments;
        this.layout = layout;
    }

    boolean has(Kind kind, int index) {
        return Arguments.indexOf(arguments, kind, index) >= 0;
    }

    Term argument(Kind kind, int index) {
        return EntryPoint.argument(arguments, Arguments.indexOf(arguments, kind, index));
    }

    Term pointer(Kind kind, int index) {
        int place = Arguments.indexOf(arguments, kind, index);
        Term high = Arguments.isWhole(arguments, place) ? EntryPoint.argument(arguments, place + 1) : usualHigh();
        return address(EntryPoint.argument(arguments, place), high);
    }

    private Term usualHigh() {
        return Term.word(Launch.pointerHigh(chip));
    }

    private Term address(Term low, Term high) {
        return body.cast(
                "inttoptr", body.fromWords(List.of(low, high), Long.SIZE), LlvmType.pointer(EntryPoint.CONSTANT_SPACE));
    }

    /** A pointer, some bytes on. */
    Term advance(Term pointer, Term bytes) {
        return bytes.equals(Term.ZERO)
                ? pointer
                : body.value(pointer.type(), "getelementptr i8, " + pointer + ", " + bytes);
    }

    /** Loads words that do not change while the shader runs. */
    Term load(Term pointer, Term offset, int words) {
        LlvmType type = LlvmType.WORD.times(words);
        return body.value(type, "load " + type + ", " + advance(pointer, offset) + ", align 4, !invariant.load !{}");
    }

    Term vertexBuffer() {
        return load(pointer(Kind.VERTEX_BUFFERS, 0), Term.ZERO, BUFFER_WORDS);
    }

    /** The descriptor of an access's buffer or image. */
    Term resource(Intrinsic access) {
        Intrinsic resource = (Intrinsic) access.operand(Role.RESOURCE);
        DescriptorRange range = layout.find(resource);
        return element(resource, range, 0, DescriptorLayout.holdsImage(range) ? IMAGE_WORDS : BUFFER_WORDS);
    }

    Term sampler(Intrinsic access) {
        Intrinsic resource = (Intrinsic) access.operand(Role.SAMPLER);
        DescriptorRange range = layout.find(resource);
        return element(resource, range, DescriptorLayout.samplerOffset(range), BUFFER_WORDS);
    }

    private Term element(Intrinsic resource, DescriptorRange range, int part, int words) {
        Term index = terms.integer(resource, Role.INDEX);
        int stride = range.kind().stride();
        if (index instanceof Term.Literal literal) {
            return load(set(range.set()), Term.word((int) literal.bits() * stride + range.offset() + part), words);
        }
        if (resource.get(Attribute.NON_UNIFORM) == 0) {
            index = body.call(LlvmType.WORD, "amdgcn.readfirstlane.i32", index);
        }
        Term element = advance(set(range.set()), body.binary("mul", index, Term.word(stride)));
        return load(element, Term.word(range.offset() + part), words);
    }

    private Term set(int set) {
        return has(Kind.DESCRIPTOR_SET, set)
                ? pointer(Kind.DESCRIPTOR_SET, set)
                : address(load(pointer(Kind.DESCRIPTOR_SET_TABLE, 0), Term.word(set * Integer.BYTES), 1), usualHigh());
    }
}
