import load from 'jolt-physics/wasm-compat';
import { given, halves, quaternion } from './common.mjs';

export default async () => {
  const J = await load();
  const vec = ([x, y]) => new J.Vec3(x, y, 0);
  const pair = (vector) => [vector.GetX(), vector.GetY()];

  // One layer, which collides with itself.
  const layers = new J.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new J.BroadPhaseLayer(0));
  const pairs = new J.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const host = new J.JoltInterface(given(new J.JoltSettings(), {
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: layers,
    mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1),
  }));
  const system = host.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();

  const described = (shot, shape, place, motion) => given(
    new J.BodyCreationSettings(shape, new J.RVec3(...place.at, 0), new J.Quat(...quaternion(place)), motion, 0),
    { mRestitution: shot.restitution, mFriction: shot.friction },
  );

  function addSolid(shot, solid) {
    const shape = solid.radius ? new J.SphereShape(solid.radius) : new J.BoxShape(new J.Vec3(...halves(solid), 10));
    const body = bodies.CreateBody(described(shot, shape, solid, J.EMotionType_Static));
    bodies.AddBody(body.GetID(), J.EActivation_DontActivate);
    return body;
  }

  return (shot) => {
    system.SetGravity(vec(shot.gravity));
    system.SetPhysicsSettings(given(new J.PhysicsSettings(), {
      mMinVelocityForRestitution: shot.bounce_threshold,
      mSpeculativeContactDistance: shot.contact_offset,
      mPenetrationSlop: shot.slop,
    }));
    const solids = shot.solids.map((solid) => addSolid(shot, solid));
    const ball = given(described(shot, new J.SphereShape(shot.radius), { at: shot.origin }, J.EMotionType_Dynamic), {
      mLinearDamping: shot.drag, mAngularDamping: shot.angular_drag, mMaxAngularVelocity: shot.max_spin,
      mAllowSleeping: shot.may_sleep, mOverrideMassProperties: J.EOverrideMassProperties_CalculateInertia,
    });
    ball.mMassPropertiesOverride.mMass = shot.mass;
    const body = bodies.CreateBody(ball);
    bodies.AddBody(body.GetID(), J.EActivation_Activate);
    bodies.SetLinearVelocity(body.GetID(), vec(shot.velocity));
    const force = vec(shot.force);
    return {
      step() {
        body.AddForce(force);
        host.Step(shot.dt, 1);
      },
      read: () => [...pair(body.GetPosition()), ...pair(body.GetLinearVelocity()), body.GetAngularVelocity().GetZ()],
      close: () => [body, ...solids].forEach((each) => bodies.RemoveBody(each.GetID())),
    };
  };
};
