package shale.ir.core.validate;

import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;

/** Checks that each link of a deref fits its parent. */
final class DerefRules {
    private DerefRules() {}

    static void check(Deref deref) {
        if (deref.link() instanceof Deref.Root root) {
            checkRoot(deref, root.variable());
        } else if (deref.link() instanceof Deref.Cast cast) {
            checkCast(deref, cast);
        } else {
            checkSelection(deref);
        }
    }

    private static void checkRoot(Deref deref, Variable variable) {
        Broken.unless(variable.space() != Space.IMAGE, "images and samplers are reached by resource, not by deref");
        Broken.unless(deref.type().equals(variable.type()), "the deref's type is not its variable's");
        if (variable.space().isBuffer()) {
            Broken.unless(
                    deref.operandCount() == 1
                            && deref.operand(0) instanceof Intrinsic resource
                            && resource.is(IntrinsicOp.RESOURCE)
                            && resource.variable() == variable,
                    "a deref of a buffer takes a resource of that buffer");
        } else {
            Broken.unless(deref.operandCount() == 0, "only a deref of a buffer takes a resource");
        }
    }

    private static void checkCast(Deref deref, Deref.Cast cast) {
        Broken.unlessAligned(cast.alignMultiple(), cast.alignOffset());
        Broken.unless(cast.pointerStride() >= 0, "ptr_stride cannot be negative");
        Broken.unless(deref.operandCount() == 1, "a cast takes one operand");
        if (deref.parent() == null) {
            Broken.unlessShape(deref.operand(0), 64, 1, "an address");
        }
        Broken.unless(deref.space().hasLayout(), "only memory with a layout can be cast");
        DeclarationRules.check(deref.type(), deref.space());
    }

    private static void checkSelection(Deref deref) {
        Deref parent = deref.parent();
        if (parent == null) {
            throw new Broken("the first operand must be a deref");
        }
        if (deref.link() instanceof Deref.Member member) {
            Broken.unless(
                    deref.operandCount() == 1
                            && parent.type() instanceof Type.Struct struct
                            && member.index() >= 0
                            && member.index() < struct.members().size(),
                    "the parent has no such member");
        } else {
            Broken.unless(deref.operandCount() == 2 && !Validator.isHandle(deref.index()), "this takes an index");
            Broken.unlessShape(deref.index(), 32, 1, "the index");
            Broken.unless(
                    deref.link() instanceof Deref.Step
                            ? parent.link() instanceof Deref.Cast || parent.link() instanceof Deref.Step
                            : !(parent.type() instanceof Type.Struct || parent.type() instanceof Type.Image),
                    "the parent cannot be indexed this way");
        }
        Broken.unless(
                deref.type().equals(Deref.typeAfter(deref.link(), parent.type())),
                "the deref's type does not follow from its parent's");
    }
}
