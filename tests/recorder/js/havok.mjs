// Free flight only.
import load from '@babylonjs/havok';
import { bytes } from './common.mjs';

export default async () => {
  const H = await load({ wasmBinary: bytes('@babylonjs/havok/lib/esm/HavokPhysics.wasm') });
  return (shot) => {
    const world = H.HP_World_Create()[1];
    // The binding has no steady force, so it joins gravity.
    H.HP_World_SetGravity(world, [...shot.gravity.map((g, axis) => g + shot.force[axis] / shot.mass), 0]);
    H.HP_World_SetIdealStepTime(world, shot.dt);
    const body = H.HP_Body_Create()[1];
    const shape = H.HP_Shape_CreateSphere([0, 0, 0], shot.radius)[1];
    H.HP_Body_SetShape(body, shape);
    H.HP_Body_SetMotionType(body, H.MotionType.DYNAMIC);
    H.HP_Body_SetMassProperties(body, H.HP_Shape_BuildMassProperties(shape)[1]);
    H.HP_Body_SetQTransform(body, [[...shot.origin, 0], [0, 0, 0, 1]]);
    H.HP_World_AddBody(world, body, false);
    if (!shot.may_sleep) H.HP_Body_SetActivationControl(body, H.ActivationControl.ALWAYS_ACTIVE);
    H.HP_Body_SetLinearDamping(body, shot.drag);
    H.HP_Body_SetLinearVelocity(body, [...shot.velocity, 0]);
    return {
      step: () => H.HP_World_Step(world, shot.dt),
      read: () => [
        ...H.HP_Body_GetQTransform(body)[1][0].slice(0, 2), ...H.HP_Body_GetLinearVelocity(body)[1].slice(0, 2), 0,
      ],
    };
  };
};
