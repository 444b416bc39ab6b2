package shale.backend.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.type.Type;
import shale.isa.gcn.Chip;
import shale.isa.gcn.ImageAddress;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.image.Texels;

/** Calls the image intrinsics, which take the words of the hardware's address in the same order. */
final class Images {
    private static final Term ALL_CHANNELS = Term.word((1 << Texels.CHANNELS) - 1);

    private final Body body;
    private final Descriptors descriptors;
    private final Atomics atomics;
    private final Chip chip;

    Images(Body body, Terms terms, Descriptors descriptors, Chip chip) {
        this.body = body;
        this.descriptors = descriptors;
        this.chip = chip;
        atomics = new Atomics(body, terms);
    }

    private static boolean isBuffer(Intrinsic access) {
        return access.image().dimension() == Type.Dimension.BUFFER;
    }

    /** A cube is an array of faces to everything but sampling. */
    private String dimension(Intrinsic access) {
        Type.Image image = access.image();
        if (image.dimension() == Type.Dimension.CUBE) {
            return access.has(Role.SAMPLER) ? ".cube" : ".2darray";
        }
        int axes = Texels.hasHiddenAxis(image, chip) ? 2 : image.dimension().coordinates();
        return "." + axes + "d" + (image.arrayed() ? "array" : "") + (image.multisampled() ? "msaa" : "");
    }

    List<Term> read(Intrinsic access, Opcode opcode, List<Term> address, int channels) {
        boolean sampled = ImageAddress.isSampled(opcode);
        List<Term> arguments = new ArrayList<>(List.of(Term.word(channels)));
        for (int i = 0; i < address.size(); i++) {
            boolean real = sampled && (i > 0 || !ImageAddress.hasOffsets(opcode));
            arguments.add(body.view(address.get(i), real ? LlvmType.FLOAT : LlvmType.WORD));
        }
        arguments.add(descriptors.resource(access));
        if (sampled) {
            arguments.add(descriptors.sampler(access));
            arguments.add(Term.flag(access.image().dimension() == Type.Dimension.RECTANGLE));
        }
        Collections.addAll(arguments, Term.ZERO, Memory.cachePolicy(access));
        LlvmType type =
                LlvmType.FLOAT.times(ImageAddress.isGather(opcode) ? Texels.CHANNELS : Integer.bitCount(channels));
        String name = "amdgcn." + opcode.mnemonic(chip).replace("get_", "get").replace('_', '.');
        String overloads = (ImageAddress.hasBias(opcode) || ImageAddress.hasGradients(opcode) ? ".f32" : "")
                + (sampled ? ".f32" : ".i32");
        return body.elements(body.call(type, "", name + dimension(access) + type.suffix() + overloads, arguments));
    }

    List<Term> readBuffer(Intrinsic access, Term index, int channels) {
        LlvmType type = LlvmType.FLOAT.times(channels);
        List<Term> place = place(access, List.of(index), Memory.cachePolicy(access));
        return body.elements(body.call(type, "", "amdgcn.struct.buffer.load.format" + type.suffix(), place));
    }

    void store(Intrinsic store, List<Term> address, List<Term> texel) {
        List<Term> arguments = new ArrayList<>(List.of(body.gather(LlvmType.FLOAT, texel)));
        if (!isBuffer(store)) {
            arguments.add(ALL_CHANNELS);
        }
        arguments.addAll(place(store, address, Memory.cachePolicy(store)));
        body.run(
                isBuffer(store)
                        ? "amdgcn.struct.buffer.store.format.v4f32"
                        : "amdgcn.image.store" + dimension(store) + ".v4f32.i32",
                arguments);
    }

    void atomic(Intrinsic atomic, List<Term> address) {
        String type = LlvmType.integer(atomic.bitSize()).suffix();
        List<Term> place = place(atomic, address, Term.ZERO);
        if (isBuffer(atomic)) {
            atomics.throughIntrinsic(atomic, "amdgcn.struct.buffer", type, place);
        } else {
            atomics.throughIntrinsic(atomic, "amdgcn.image", dimension(atomic) + type + ".i32", place);
        }
    }

    /** The arguments that name one texel. */
    private List<Term> place(Intrinsic access, List<Term> address, Term cachePolicy) {
        List<Term> place = new ArrayList<>();
        for (Term coordinate : address) {
            place.add(body.asInteger(coordinate));
        }
        if (isBuffer(access)) {
            return List.of(descriptors.resource(access), place.get(0), Term.ZERO, Term.ZERO, cachePolicy);
        }
        Collections.addAll(place, descriptors.resource(access), Term.ZERO, cachePolicy);
        return place;
    }
}
