// The least of Unity's API that the exported file and its examples need to compile and run.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public float magnitude => (float)System.Math.Sqrt(x * x + y * y);
        public Vector2 normalized => this * (1 / magnitude);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float k) => new Vector2(a.x * k, a.y * k);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z = 0) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
    }

    public struct Quaternion { public static Quaternion identity => new Quaternion(); }
    public struct ContactFilter2D { }
    public enum ForceMode { Force, Impulse }
    public enum ForceMode2D { Force, Impulse }
    public enum QueryTriggerInteraction { Ignore }
    public static class Time { public static float fixedDeltaTime = 0.02f; }
    public class MonoBehaviour { }
    public class Transform { public Vector3 position = new Vector3(); public Quaternion rotation = new Quaternion(); }
    public class Collider { public Transform transform = new Transform(); }
    public class SphereCollider : Collider { public float radius; }

    public static class Mathf
    {
        public static float Max(float a, float b) => System.Math.Max(a, b);
        public static float Sqrt(float a) => (float)System.Math.Sqrt(a);
    }

    // The only collider is a floor along y = 0.
    public static class Physics
    {
        public static Vector3 gravity = new Vector3(0, -9.81f);
        static readonly Collider floor = new Collider();

        public static int OverlapSphereNonAlloc(
            Vector3 centre, float radius, Collider[] results, int mask, QueryTriggerInteraction triggers)
        {
            results[0] = floor;
            return centre.y < radius ? 1 : 0;
        }

        public static bool ComputePenetration(
            Collider a, Vector3 placeA, Quaternion turnA, Collider b, Vector3 placeB, Quaternion turnB,
            out Vector3 direction, out float distance)
        {
            direction = new Vector3(0, 1);
            distance = ((SphereCollider)a).radius - placeA.y;
            return distance > 0;
        }
    }

    public class Collider2D
    {
        public float bounciness = 0, friction = 0.4f;
        public Vector2 ClosestPoint(Vector2 point) => new Vector2(point.x, System.Math.Min(point.y, 0));
    }

    public static class Physics2D
    {
        public static int OverlapCircle(Vector2 centre, float radius, ContactFilter2D filter, Collider2D[] results)
        {
            results[0] = new Collider2D();
            return centre.y < radius ? 1 : 0;
        }
    }

    public class Rigidbody
    {
        public float mass = 2, linearDamping = 0.5f;
        public Vector3 position, linearVelocity;
        public void AddForce(Vector3 force, ForceMode mode = ForceMode.Force) { }
    }

    public class Rigidbody2D
    {
        public float mass = 2;
        public Vector2 position, linearVelocity;
        public void AddForce(Vector2 force, ForceMode2D mode = ForceMode2D.Force) { }
    }

    public class LineRenderer
    {
        public int positionCount;
        public void SetPositions(Vector3[] points) { }
    }
}
